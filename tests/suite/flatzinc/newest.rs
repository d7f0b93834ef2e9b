//! The newest MiniZinc compiles for the solver. Its makers publish it for WebAssembly, as npm's `minizinc`. This needs
//! `node`, and that package's folder: `MINIZINC_PACKAGE=DIR cargo test -- --ignored newest`.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::command::{BINARY, empty_folder};
use super::{COMPLETE, all_solutions, globals};

#[test]
#[ignore = "needs MiniZinc's npm package"]
fn globals_are_native_and_agree_with_the_standard_decompositions() {
    let cases = [globals::CASES, globals::NEWER_CASES].concat();
    let folder = empty_folder("newest");
    assert!(Command::new(BINARY).arg("--install").arg(&folder).output().unwrap().status.success());
    for (number, (model, _)) in globals::models(&cases).enumerate() {
        fs::write(folder.join(format!("{number}.mzn")), model).unwrap();
    }
    let package = std::env::var_os("MINIZINC_PACKAGE").expect("MINIZINC_PACKAGE names the package's folder");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/flatzinc/newest.js");
    assert!(Command::new("node").arg(script).arg(package).arg(&folder).status().expect("node is installed").success());

    for (number, (model, native)) in globals::models(&cases).enumerate() {
        let flats =
            ["own", "std"].map(|library| fs::read_to_string(folder.join(format!("{number}.{library}.fzn"))).unwrap());
        assert!(flats[0].contains(&native), "{model}:\n{}", flats[0]);
        assert!(!flats[1].contains("dwindle_"), "{model}:\n{}", flats[1]);
        let [found, expected] = flats.map(|flat| {
            let (mut solutions, status) = all_solutions(&flat);
            assert_eq!(status, COMPLETE, "{model}");
            solutions.sort();
            solutions
        });
        assert_eq!(found, expected, "{model}");
    }
}
