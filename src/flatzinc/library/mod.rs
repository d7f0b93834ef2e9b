//! The MiniZinc solver library, and installing it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const GLOBALS: &str = include_str!("globals.mzn");

const FILES: [(&str, &str); 4] = [
    ("dwindle_natives.mzn", include_str!("dwindle_natives.mzn")),
    ("redefinitions.mzn", include_str!("redefinitions.mzn")),
    ("redefinitions-2.0.mzn", include_str!("redefinitions-2.0.mzn")),
    ("redefinitions-2.2.1.mzn", include_str!("redefinitions-2.2.1.mzn")),
];

/// Registers a solver with MiniZinc, and returns the path of its `dwindle.msc`.
///
/// That file and the solver library are written to `directory`, or if there is none to where
/// MiniZinc looks for the user's solvers. `executable` is the `fzn-dwindle` that MiniZinc will run.
///
/// ```no_run
/// let configuration = dwindle::flatzinc::install(&std::env::current_exe()?, None)?;
/// assert!(configuration.ends_with("dwindle.msc"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If a file cannot be written, the user has no home directory, or `executable` is not Unicode.
pub fn install(executable: &Path, directory: Option<&Path>) -> io::Result<PathBuf> {
    let directory = directory.map_or_else(user_directory, |directory| Ok(directory.into()))?;
    let executable = std::path::absolute(executable)?;
    let executable = executable.to_str().ok_or_else(|| io::Error::other("the solver's path is not Unicode"))?;

    // Each release has its own library, so that no file of an older one is left in force.
    let version = env!("CARGO_PKG_VERSION");
    let library = format!("dwindle-{version}-lib");
    let folder = directory.join(&library);
    fs::create_dir_all(&folder).map_err(naming(&folder))?;
    let write = |path: &Path, text: &str| fs::write(path, text).map_err(naming(path));
    FILES.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
    // From `-O3` on, MiniZinc mixes these files with Gecode's, so none may define more than its own name.
    let globals: String = GLOBALS.lines().filter(|line| !line.starts_with('%')).flat_map(|line| [line, "\n"]).collect();
    for (name, rest) in globals.split("\npredicate ").filter_map(|predicate| predicate.split_once('(')) {
        let text = format!("include \"dwindle_natives.mzn\";\npredicate {name}({rest}\n");
        write(&folder.join(format!("{name}.mzn")), &text)?;
    }

    let configuration = serde_json::json!({
        "id": "rs.dwindle",
        "name": "dwindle",
        "description": "A small finite-domain constraint solver",
        "version": version,
        "executable": executable,
        "mznlib": library,
        "tags": ["cp", "int", "restart"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [["--learning", "Learn nogoods in any search, or in none", "opt:auto:on:off", "auto"]],
        "supportsMzn": false,
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let path = directory.join("dwindle.msc");
    write(&path, &format!("{configuration:#}\n"))?;
    Ok(path)
}

fn user_directory() -> io::Result<PathBuf> {
    let settings = if cfg!(windows) {
        env::var_os("APPDATA").map(|data| PathBuf::from(data).join("MiniZinc"))
    } else {
        env::home_dir().map(|home| home.join(".minizinc"))
    };
    let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no home directory; name a directory");
    Ok(settings.ok_or_else(missing)?.join("solvers"))
}

fn naming(path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
