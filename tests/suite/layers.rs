//! Imports run one way between the folders, and what lies below `search` uses only the public API.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder may import from those before it. Tests may also use the crate's root and the harness.
const LAYERS: [&str; 12] = [
    "engine",
    "model",
    "vector",
    "constraints",
    "compile",
    "search",
    "testing",
    "grid",
    "sudoku",
    "puzzles",
    "formats",
    "flatzinc",
];

/// How many of the layers are the engine, whose modules are private.
const PRIVATE: usize = 6;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Whether the file is in a folder of tests, or is declared under `cfg(test)`.
fn is_test(path: &Path) -> bool {
    let declaration = format!("mod {};", path.file_stem().unwrap().to_string_lossy());
    let parent = fs::read_to_string(path.with_file_name("mod.rs")).unwrap_or_default();
    let mut pairs = parent.lines().zip(parent.lines().skip(1));
    path.parent().unwrap().ends_with("tests")
        || path.ends_with("tests.rs")
        || pairs.any(|(above, line)| above == "#[cfg(test)]" && line.ends_with(&declaration))
}

/// Each file of a layer, without its comments and its tests.
fn code(layer: &str) -> Vec<(PathBuf, String)> {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
    let code = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap().replace('\r', "");
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        (path, code)
    };
    files.into_iter().filter(|path| !is_test(path)).map(code).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at `crate::`, and all names of a `crate::{..}` list.
fn roots(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| {
        let most = if rest.starts_with('{') { usize::MAX } else { 1 };
        words(rest.split(';').next().unwrap()).take(most)
    })
}

#[test]
fn imports_run_one_way_and_past_search_through_the_public_api() {
    for (level, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code(layer) {
            for root in roots(&code) {
                let is_allowed = match LAYERS.iter().position(|layer| *layer == root) {
                    Some(other) => other <= level && (level < PRIVATE || other >= PRIVATE),
                    // The root's re-exports could come from any layer of the engine.
                    None => level >= PRIVATE - 1,
                };
                assert!(is_allowed, "{} uses crate::{root}", path.display());
            }
        }
    }
}

#[test]
fn every_folder_has_a_layer() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(LAYERS.contains(&&*name) || ["bin", "lib.rs"].contains(&&*name), "src/{name}");
    }
}

#[test]
fn the_engine_knows_nothing_of_puzzles() {
    for (path, code) in LAYERS[..PRIVATE].iter().flat_map(|layer| code(layer)) {
        let code = code.to_lowercase();
        assert!(!["sudoku", "puzzle", "grid"].iter().any(|word| code.contains(word)), "{}", path.display());
    }
}
