//! Imports run one way between the folders and between the files, and what lies below `solver` uses only the public API.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A folder may import from those before it. Tests may also use the crate's root and the harness.
const LAYERS: [&str; 17] = [
    "engine",
    "model",
    "constraints",
    "compile",
    "search",
    "learning",
    "presolve",
    "simd",
    "solver",
    "testing",
    "grid",
    "notation",
    "sudoku",
    "puzzles",
    "formats",
    "flatzinc",
    "cli",
];

/// How many of the layers are the solver, whose modules are private.
const PRIVATE: usize = 9;

/// None of these may import another.
const ACCELERATORS: [&str; 3] = ["learning", "presolve", "simd"];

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
fn imports_run_one_way_and_past_the_solver_through_the_public_api() {
    for (level, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code(layer) {
            for root in roots(&code) {
                let is_allowed = match LAYERS.iter().position(|layer| *layer == root) {
                    Some(other) if ACCELERATORS.contains(layer) && ACCELERATORS.contains(&root) => other == level,
                    Some(other) => other <= level && (level < PRIVATE || other >= PRIVATE),
                    // The root's re-exports could come from any layer of the solver.
                    None => level >= PRIVATE,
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
        assert!(LAYERS.contains(&&*name) || ["bin", "engine_tests", "lib.rs"].contains(&&*name), "src/{name}");
    }
}

#[test]
fn the_solver_knows_nothing_of_puzzles() {
    for (path, code) in LAYERS[..PRIVATE].iter().flat_map(|layer| code(layer)) {
        let code = code.to_lowercase();
        assert!(!["sudoku", "puzzle", "grid"].iter().any(|word| code.contains(word)), "{}", path.display());
    }
}

/// A module, or a path as it is written.
type Names = Vec<String>;

/// What a file's `use` statements name, and whether the rest of its code mentions each.
fn imports(code: &str) -> Vec<(Names, bool)> {
    let (mut imports, mut rest) = (Vec::new(), String::new());
    for statement in code.split_inclusive(';') {
        let opens_a_line = |(before, _): &(&str, &str)| {
            let opening = before.rsplit('\n').next().unwrap_or("").trim();
            opening.is_empty() || opening == "pub" || opening.starts_with("pub(") && opening.ends_with(')')
        };
        let Some((_, tree)) = statement.split_once("use ").filter(opens_a_line) else {
            rest += statement;
            continue;
        };
        let (mut prefixes, mut path) = (vec![Names::new()], Names::new());
        for piece in tree.split_inclusive(['{', '}', ',', ';']) {
            path.extend(words(piece).take_while(|&word| word != "as").map(str::to_owned));
            let whole = [&prefixes[prefixes.len() - 1][..], &path].concat();
            if piece.ends_with('{') {
                prefixes.push(whole);
            } else if !path.is_empty() {
                imports.push(whole);
            }
            prefixes.pop_if(|_| piece.ends_with('}'));
            path.clear();
        }
    }
    // A module's own children need no `use`.
    let before_colons = rest.split("::").zip(rest.split("::").skip(1));
    imports.extend(before_colons.filter_map(|(a, b)| Some(vec![words(a).last()?.into(), words(b).next()?.into()])));
    let mentioned: BTreeSet<&str> = words(&rest).collect();
    imports
        .into_iter()
        .map(|path| (path.clone(), path.last().is_some_and(|name| mentioned.contains(&**name))))
        .collect()
}

/// The module that defines what a path names, following re-exports; unless that is outside the layers.
fn home(modules: &BTreeMap<Names, Vec<(Names, bool)>>, from: &Names, path: &[String]) -> Option<Names> {
    let mut at = from.clone();
    for (position, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match &**name {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if position == 0 => return None,
            _ => {
                let is_from_a_child = |export: &Names| modules.contains_key(&[&at[..], &export[..1]].concat());
                let mut exports = modules.get(&at)?.iter().map(|(export, _)| export);
                let export = exports.find(|export| export.last() == Some(name) && is_from_a_child(export));
                return export.map_or(Some(at.clone()), |export| home(modules, &at, export));
            }
        }
    }
    Some(at)
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let module = |path: &Path| -> Names {
        let path = path.strip_prefix(&source).unwrap().with_extension("");
        path.iter().map(|name| name.to_string_lossy().into_owned()).filter(|name| name != "mod").collect()
    };
    let files = LAYERS.iter().flat_map(|layer| code(layer));
    let modules: BTreeMap<_, _> = files.map(|(path, code)| (module(&path), imports(&code))).collect();
    let mut needs = BTreeMap::new();
    for (from, imports) in &modules {
        let used = imports.iter().filter(|(_, is_mentioned)| *is_mentioned);
        let homes = used.filter_map(|(path, _)| home(&modules, from, path));
        needs.insert(from, homes.filter(|home| home != from).collect::<BTreeSet<_>>());
    }
    assert!(needs.values().map(BTreeSet::len).sum::<usize>() > modules.len(), "the imports were not found");
    // What is left after peeling off the files at either end of the order lies on a circle.
    while let Some(&end) = needs.keys().find(|&&file| {
        !needs[file].iter().any(|other| needs.contains_key(other)) || !needs.values().any(|all| all.contains(file))
    }) {
        needs.remove(end);
    }
    assert_eq!(Vec::from_iter(needs.keys().map(|file| file.join("/"))), Names::new());
}
