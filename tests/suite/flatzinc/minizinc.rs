//! MiniZinc drives the solver. These need `minizinc` on the path: `cargo test -- --ignored minizinc`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use super::command::{BINARY, empty_folder};
use super::{COMPLETE, UNSATISFIABLE, split};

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
    let automaton = "[| 1, 2, 0 | 2, 0, 1 |]";
    for (file, constraint, native) in [
        ("all_different", "all_different(x) :: domain", "fzn_all_different_int"),
        ("all_different", "all_different(x) :: bounds", "fzn_all_different_int"),
        ("alldifferent_except_0", "alldifferent_except_0(x)", "dwindle_all_different_except"),
        ("table", "table(y, [| 0, 1, 2 | 2, 2, 1 | 3, 0, 0 | 1, 1, 9 |])", "dwindle_table"),
        ("table", "table([x[0] > 1, x[1] > 2], [| true, false | false, true |])", "dwindle_table"),
        ("regular", &format!("regular(y, 2, 3, {automaton}, 1, {{2}})"), "dwindle_regular"),
        ("regular", &format!("regular(x, 2, 0..2, array2d(1..2, 0..2, {automaton}), 2, {{1}})"), "dwindle_regular"),
        ("count", "count(y, 2, x[3])", "dwindle_count"),
        ("count", "count(y, x[0], x[3])", "int_eq_reif"),
        ("count_neq", "count_neq(y, 2, x[3])", "dwindle_count"),
        ("count_lt", "count_lt(y, 2, x[3])", "dwindle_count"),
        ("count_leq", "count_leq(y, 2, 2)", "dwindle_count"),
        ("count_gt", "count_gt(y, 2, x[3])", "dwindle_count"),
        ("count_geq", "count_geq(y, 2, x[3])", "dwindle_count"),
        ("global_cardinality", "global_cardinality(y, [1, 3], [x[3], x[0]])", "dwindle_cardinality"),
        ("global_cardinality_closed", "global_cardinality_closed(y, [1, 3], [x[3], x[0]])", "dwindle_cardinality"),
        ("globals", "global_cardinality(x, [1, 2], [1, -1], [2, 1])", "dwindle_cardinality"),
        ("globals", "global_cardinality_closed(x, [1, 2], [1, 0], [2, 3])", "dwindle_cardinality"),
        ("lex_less", "lex_less([x[0], x[1]], [x[2], x[3], 0])", "fzn_lex_less_int"),
        ("lex_greatereq", "lex_greatereq([x[0], x[1]], [x[2], x[3]])", "fzn_lex_lesseq_int"),
        ("lex_less", "lex_less([x[0] > 0, x[1] > 1], [x[2] > 1, x[3] > 0])", "fzn_lex_less_bool"),
        ("inverse", "inverse(array1d(0..1, [x[0], x[1]]), array1d(2..3, [x[2], x[3]]))", "dwindle_inverse"),
        ("circuit", "circuit(x)", "dwindle_circuit"),
        ("circuit", "circuit(y)", "dwindle_circuit"),
        ("subcircuit", "subcircuit(x)", "dwindle_subcircuit"),
        ("subcircuit", "subcircuit(y)", "dwindle_subcircuit"),
        ("cumulative", "cumulative(y, [2, 1, 2], [1, 2, 2], 3)", "dwindle_cumulative"),
        ("cumulative", "cumulative([x[0], 1, 2], [2, x[1], 2], [1, 2, x[2]], x[3])", "dwindle_cumulative"),
        ("disjunctive", "disjunctive(y, [1, x[3], 2])", "dwindle_disjunctive"),
        ("disjunctive_strict", "disjunctive_strict(y, [0, x[3], 2])", "dwindle_disjunctive"),
        ("globals", "max(y) = x[3]", "array_int_maximum"),
        ("globals", "min(y) = x[3]", "array_int_minimum"),
        ("globals", "pow(x[0], 3) = 8 * x[1]", "int_pow"),
        // Reified globals, and those that we lack, decompose.
        ("globals", "all_different(x) xor lex_less(y, [2, x[3], 1]) xor count(y, 1) > x[3]", "int_"),
        ("table", "table(y, [| 0, 1, 2 | 2, 2, 1 |]) \\/ x[3] = 1", "dwindle_table"),
        ("regular", &format!("x[3] = 1 -> regular(y, 2, 0..2, array2d(1..2, 0..2, {automaton}), 2, {{1}})"), "int_"),
        ("globals", "increasing(x)", "int_"),
    ] {
        let model = format!(
            "include \"{file}.mzn\"; array [0..3] of var 0..3: x; array [1..3] of var int: y = [x[0], x[1], x[2]];
            constraint {constraint}; solve satisfy;"
        );
        let (mut found, status) = home.solve("-a --non-unique --fzn model.fzn --keep-files", &model);
        let flat = fs::read_to_string(home.0.join("model.fzn")).unwrap();
        assert!(flat.contains(&format!("constraint {native}")), "{constraint}:\n{flat}");
        let (mut expected, _) = home.solve("-a -G std", &model);
        found.sort();
        expected.sort();
        assert_eq!((found, &*status), (expected, COMPLETE), "{constraint}");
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
