//! Search annotations, flags and status lines.

use std::time::Duration;

use dwindle::flatzinc::Runner;

use super::{COMPLETE, UNKNOWN, UNSATISFIABLE, all_solutions, run, split};

#[test]
fn values_come_in_the_annotated_order() {
    for (choice, expected) in [
        ("indomain", [-2, -1, 0, 6, 9]),
        ("indomain_min", [-2, -1, 0, 6, 9]),
        ("indomain_max", [9, 6, 0, -1, -2]),
        ("indomain_middle", [6, 0, -1, -2, 9]),
        ("indomain_median", [0, -1, 6, -2, 9]),
        ("indomain_split", [-2, -1, 0, 6, 9]),
        ("indomain_reverse_split", [9, 6, 0, -1, -2]),
        ("indomain_interval", [-2, -1, 0, 6, 9]),
        ("outdomain_min", [9, 6, 0, -1, -2]),
        ("outdomain_max", [-2, -1, 0, 6, 9]),
        ("outdomain_median", [9, -2, 6, -1, 0]),
    ] {
        let file = format!("var {{-2,-1,0,6,9}}: x :: output_var; solve :: int_search([x],smallest,{choice}) satisfy;");
        assert_eq!(all_solutions(&file).0, expected.map(|value| format!("x={value};")), "{choice}");
    }
}

#[test]
fn indomain_tries_every_value_before_it_chooses_again() {
    let order = |choice: &str| {
        let file = format!(
            "var 1..3: x :: output_var; var 1..3: y :: output_var;
            solve :: int_search([x,y],smallest,{choice},complete) satisfy;"
        );
        all_solutions(&file).0.join(" ").replace(['x', 'y', '=', ';'], "")
    };
    assert_eq!(order("indomain"), "11 12 13 21 22 23 31 32 33");
    assert_eq!(order("indomain_min"), "11 12 13 21 31 22 23 32 33");
}

#[test]
fn a_value_is_chosen_from_billions_without_counting_them() {
    let file = |choice| {
        format!(
            "var -2000000000..2000000000: x :: output_var; constraint int_ne(x,-5); constraint int_ne(x,-7);
            solve :: int_search([x],input_order,{choice},complete) satisfy;"
        )
    };
    assert_eq!(split(&run(Runner::new(), &file("indomain_median")).0).0, ["x=1;"]);
    assert_eq!(split(&run(Runner::new().solutions(100), &file("indomain_random")).0).0.len(), 100);
}

#[test]
fn the_annotated_variable_is_chosen_first() {
    // Only one variable can take its least value, and the first to be chosen does.
    let domains = ["5..7", "5..6", "1..9", "-3..0", "50..52", "{4,30,31}", "3..5", "3..4"];
    let mut file = String::new();
    for (n, domain) in domains.iter().enumerate() {
        let least = domain.trim_start_matches('{').split(['.', ',']).next().unwrap();
        file +=
            &format!("var {domain}: x{n}; var bool: b{n} :: output_var; constraint int_eq_reif(x{n},{least},b{n});");
    }
    file += "constraint bool_lin_le([1,1,1,1,1,1,1,1],[b0,b1,b2,b3,b4,b5,b6,b7],1);
        constraint int_lt(x6,x4); constraint int_lt(x3,x6); constraint int_lt(x3,x7);";
    let picks = "input_order first_fail anti_first_fail smallest largest max_regret occurrence most_constrained";
    for (pick, expected) in picks.split(' ').zip([0, 1, 2, 3, 4, 5, 3, 7]) {
        let file = format!("{file} solve :: int_search([x0,x1,x2,x3,x4,x5,x6,x7],{pick},indomain_min) satisfy;");
        let (output, _) = run(Runner::new(), &file);
        assert!(output.contains(&format!("b{expected} = true")), "{pick}: {output}");
    }
}

#[test]
fn sequences_nest_and_unknown_annotations_are_reported() {
    let file = "var 1..2: x :: output_var; var bool: b :: output_var;
        solve :: seq_search([seq_search([relax_or_not([x],50), bool_search([b],impact,indomain_max,complete)]),
            int_search([x],input_order,indomain_max,complete)]) satisfy;";
    let (output, log) = run(Runner::new().all_solutions(true), file);
    assert_eq!(split(&output).0, ["x=2;b=true;", "x=1;b=true;", "x=2;b=false;", "x=1;b=false;"]);
    assert!(log.contains("`relax_or_not` is ignored") && log.contains("`impact`"), "{log}");
    assert_eq!(run(Runner::new().free_search(true), file), ("x = 1;\nb = false;\n----------\n".into(), log));
}

#[test]
fn restarts_are_followed() {
    let restarts = |annotation: &str| {
        let file = format!("{} :: {annotation} satisfy;", pigeons(6));
        let (output, _) = run(Runner::new().statistics(true), &file);
        assert!(output.starts_with(UNSATISFIABLE) && output.ends_with("\n%%%mzn-stat-end\n"), "{output}");
        output.lines().find_map(|line| line.strip_prefix("%%%mzn-stat: restarts=")?.parse::<u64>().ok()).unwrap()
    };
    assert_eq!((restarts("restart_none"), restarts("restart_luby(1000)")), (0, 0));
    for annotation in ["restart_luby(2)", "restart_constant(2)", "restart_linear(2)", "restart_geometric(1.5,2)"] {
        assert!(restarts(annotation) > 2, "{annotation}");
    }
}

/// One more pigeon than holes, up to the goal.
pub(super) fn pigeons(count: usize) -> String {
    let mut file: String = (0..count).map(|n| format!("var 2..{count}: p{n};")).collect();
    for later in 0..count {
        file.extend((0..later).map(|earlier| format!("constraint int_ne(p{earlier},p{later});")));
    }
    let all: Vec<_> = (0..count).map(|n| format!("p{n}")).collect();
    format!("{file} solve :: int_search([{}],input_order,indomain_min,complete)", all.join(","))
}

#[test]
fn flags_decide_what_is_printed() {
    let new = Runner::new;
    for (runner, goal, values, status) in [
        (new(), "satisfy", "1", ""),
        (new().intermediate(true), "satisfy", "1", ""),
        (new().all_solutions(true), "satisfy", "123", COMPLETE),
        (new().all_solutions(true).solutions(2), "satisfy", "12", ""),
        (new().solutions(4), "satisfy", "123", COMPLETE),
        (new().solutions(0), "satisfy", "123", COMPLETE),
        (new(), "maximize x", "3", COMPLETE),
        (new().intermediate(true), "maximize x", "123", COMPLETE),
        (new().all_solutions(true), "maximize x", "123", COMPLETE),
        (new().solutions(2), "maximize x", "12", ""),
        (new().time(Duration::ZERO), "maximize x", "", UNKNOWN),
    ] {
        let file = format!(
            "var 1..3: x :: output_var; var 1..2: hidden;
            solve :: int_search([hidden,x],input_order,indomain_min,complete) {goal};"
        );
        let expected = values.chars().map(|value| format!("x={value};")).collect();
        assert_eq!(split(&run(runner.clone(), &file).0), (expected, status.into()), "{runner:?} {goal}");
    }
}

#[test]
fn an_annotation_inside_a_search_may_have_arguments() {
    for rest in ["input_order, indomain_max, lds(2)", "mine([1, 2], \"a)\"), indomain_max, credit(4, bbs(1))"] {
        let file = format!("var 1..3: x :: output_var; solve :: int_search([x], {rest}) satisfy;");
        assert_eq!(super::all_solutions(&file).0, ["x=3;", "x=2;", "x=1;"]);
    }
}

#[test]
fn a_warm_start_is_tried_first_and_the_searched_variables_can_be_had() {
    let file = "var 1..9: x :: output_var; var 1..9: y :: output_var; var bool: b :: output_var;
        solve :: seq_search([warm_start_array([warm_start([x, y], [4, 99]), warm_start([b], [true])]),
            int_search([y, x], input_order, indomain_max, complete)]) satisfy;";
    for (is_free, y) in [(false, 9), (true, 1)] {
        let (output, log) = super::run(dwindle::flatzinc::Runner::new().free_search(is_free), file);
        assert_eq!((super::split(&output).0, &*log), (vec![format!("x=4;y={y};b=true;")], ""));
    }
    let instance: dwindle::flatzinc::Instance = file.parse().unwrap();
    assert_eq!(instance.search_variables(), ["y", "x"].map(|name| instance.variable(name).unwrap()));
}

#[test]
fn a_warm_start_keeps_its_place_in_a_sequence_and_otherwise_comes_first() {
    let (search, hint) = ("int_search([x], input_order, indomain_min, complete)", "warm_start([y], [1])");
    for (annotations, first) in [
        (format!("seq_search([{search}, {hint}])"), "x=1;y=2;"),
        (format!("seq_search([{hint}, {search}])"), "x=2;y=1;"),
        (format!("{search} :: {hint}"), "x=2;y=1;"),
    ] {
        let file = format!(
            "var 1..2: x :: output_var; var 1..2: y :: output_var; constraint int_ne(x, y); solve :: {annotations} satisfy;"
        );
        assert_eq!(split(&run(Runner::new(), &file).0).0, [first], "{annotations}");
    }
}

#[test]
fn a_plain_run_learns_unless_told_not_to() {
    // Twenty Booleans that do not matter come first, so the pure tree has millions of nodes.
    let bools: String = (0..20).map(|n| format!("var 0..1: b{n};")).collect();
    let names: String = (0..20).map(|n| format!("b{n},")).collect();
    let file = format!("{bools}{} satisfy;", pigeons(4).replace("int_search([", &format!("int_search([{names}")));
    assert!(run(Runner::new(), &file).0.starts_with(UNSATISFIABLE));
    let few = format!("{} satisfy;", pigeons(9));
    let learns = |runner: Runner| !run(runner.statistics(true), &few).0.contains("nogoods=0\n");
    assert_eq!([Runner::new(), Runner::new().learning(false)].map(learns), [true, false]);
}

#[test]
fn a_stopped_search_reports_its_bound_and_neighbourhoods_are_understood() {
    let file = "var 1..9: x :: output_var; var 1..5: y; constraint int_le(x, y);
        solve :: int_search([x], input_order, indomain_min, complete) :: relax_and_reconstruct([x, y], 50) maximize x;";
    let (output, log) = run(Runner::new().solutions(1).statistics(true), file);
    assert!(
        output.contains("objective=1\n") && output.contains("objectiveBound=5\n") && log.is_empty(),
        "{output}{log}"
    );
}
