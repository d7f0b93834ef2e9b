//! MiniZinc drives the solver. These need `minizinc` on the path: `cargo test -- --ignored minizinc`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use super::command::{BINARY, empty_folder};
use super::{COMPLETE, UNSATISFIABLE, globals, split};

/// The home directory of a user who has just installed the solver.
struct Home(PathBuf);

impl Home {
    fn new(name: &str) -> Self {
        let home = empty_folder(name);
        assert!(Command::new(BINARY).arg("--install").env("HOME", &home).output().unwrap().status.success());
        Self(home)
    }

    fn minizinc(&self, flags: &str, model: &str) -> Output {
        fs::write(self.0.join("model.mzn"), model).unwrap();
        let mut command = Command::new("minizinc");
        command.args(["--solver", "dwindle", "model.mzn"]).args(flags.split_whitespace());
        command.env("HOME", &self.0).current_dir(&self.0).output().expect("MiniZinc is installed")
    }

    fn solve(&self, flags: &str, model: &str) -> (Vec<String>, String) {
        let output = self.minizinc(flags, model);
        assert!(output.status.success(), "{model}\n{}", String::from_utf8_lossy(&output.stderr));
        split(&String::from_utf8(output.stdout).unwrap())
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn globals_are_native_and_agree_with_the_standard_decompositions() {
    let home = Home::new("globals");
    for (model, native) in globals::models(globals::CASES) {
        let (mut found, status) = home.solve("-a --non-unique --fzn model.fzn --keep-files", &model);
        let flat = fs::read_to_string(home.0.join("model.fzn")).unwrap();
        assert!(flat.contains(&native), "{model}:\n{flat}");
        let (mut expected, _) = home.solve("-a -G std", &model);
        found.sort();
        expected.sort();
        assert_eq!((found, &*status), (expected, COMPLETE), "{model}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn whole_models_have_their_known_answers() {
    let home = Home::new("models");
    let derangements = "include \"all_different.mzn\"; array [1..5] of var 1..5: to;
        constraint all_different(to) /\\ forall(i in 1..5)(to[i] != i);";
    for flags in ["-a", "-a -O0", "-a -O3", "-a -O5", "-a -f -p 2 -r 5"] {
        assert_eq!(home.solve(&format!("{flags} --non-unique"), derangements).0.len(), 44);
    }
    let change = "array [1..3] of var 0..99: coins; constraint coins[1] + 10 * coins[2] + 25 * coins[3] = 80;
        solve minimize sum(coins); output [show(coins)];";
    assert_eq!(home.solve("", change), (vec!["[0,3,2]".into()], COMPLETE.into()));
    let sets = "var set of 1..5: s; var set of 1..5: t; constraint card(s) = 2 /\\ card(t) = 3 /\\ s subset t;";
    assert_eq!(home.solve("-a", sets).0.len(), 30);
    let strays =
        "include \"regular.mzn\"; array [1..2] of var 0..2: x; constraint not regular(x, 1, 1, [| 1 |], 1, {1});";
    assert_eq!(home.solve("-a", strays).0.len(), 8);
    let lonely = "include \"circuit.mzn\"; array [1..1] of var 1..2: next; constraint circuit(next);";
    assert_eq!(home.solve("", lonely).1, UNSATISFIABLE);
}

#[test]
#[ignore = "needs MiniZinc"]
fn floats_are_refused() {
    let output = Home::new("floats").minizinc("", "var 0.0..1.0: f; constraint f * f > 0.5;");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("floats are not supported"));
}
