//! What a file becomes, and which files are refused.

use dwindle::Solver;
use dwindle::flatzinc::{Cause, Error, Goal, Instance};

use super::{COMPLETE, all_solutions};

fn load(file: &str) -> Instance {
    file.parse().unwrap()
}

/// The number of variables, and the kind of each constraint.
fn shape(instance: &Instance) -> (usize, Vec<&'static str>) {
    let model = instance.model();
    (model.variables().len(), model.constraints().map(|id| model.constraint_kind(id)).collect())
}

#[test]
fn aliases_and_offsets_are_views() {
    let instance = load(
        "var 0..9: x; var {3,4,6,20}: y; var int: z = y; var bool: b; var -5..5: n; var 0..9: m;
        array [1..2] of var int: pair = [x, z];
        constraint int_lin_eq([1,-1],[y,x],2); constraint bool2int(b,n); constraint int_plus(n,7,m);
        solve maximize z;",
    );
    let var = |name| instance.variable(name).unwrap();
    assert_eq!(shape(&instance), (2, vec![]));
    assert_eq!([var("y"), var("z"), var("n"), var("m")], [var("x") + 2, var("x") + 2, var("b"), var("b") + 7]);
    assert_eq!(instance.model().domain(var("x")), [1, 2, 4].into());
    assert_eq!(instance.array("pair"), Some(&[var("x"), var("z")][..]));
    assert_eq!(instance.goal(), Goal::Maximize(var("y")));
    assert_eq!(instance.variables().iter().map(|named| named.0).collect::<String>(), "xyzbnm");
}

#[test]
fn a_view_may_be_further_off_than_32_bits() {
    let file = "var -2147483648..0: x :: output_var; var 0..2147483647: y :: output_var;
        constraint int_lin_eq([1,-1],[y,x],4294967294); solve :: int_search([y],input_order,indomain_min) satisfy;";
    assert_eq!(shape(&load(file)), (1, vec![]));
    assert_eq!(all_solutions(file).0, ["x=-2147483648;y=2147483646;", "x=-2147483647;y=2147483647;"]);
}

#[test]
fn introduced_booleans_become_conditions() {
    let instance = load(
        "var 0..3: a; var 0..2: b; var bool: p :: var_is_introduced; var bool: q :: var_is_introduced;
        constraint int_lin_le_reif([1,-1],[a,b],-2,p); constraint int_lin_le_reif([1,-1],[b,a],-3,q);
        constraint array_bool_or([p,q],true); solve satisfy;",
    );
    assert_eq!(shape(&instance), (2, vec!["clause"]));
    assert_eq!(instance.variable("p"), None);
    assert_eq!(instance.model().constraint_label(instance.model().constraints().next().unwrap()), "line 3");
    assert_eq!(Solver::new(instance.model()).unwrap().search().count(), 2);
}

#[test]
fn layout_is_free() {
    let file = "\u{feff}% a comment; \"with a quote\r\npredicate p(array [int,int] of int: t);\r
        float: unused = 1.5e-3; set of int: odd={ 1 , 0x11 , -0o7 }; array[1..1]of set of int:sets=[1..2];
        var-9..99:true_cost::output_var ::note(nested(\"; % \\\" )\", [\"a\"]), 0.5);var bool : _b :: output_var
        = true ; array [ 1 .. 2 ] of var bool : falsehoods :: output_array ( [ 0 .. 0 , 1 .. 2 ] ) :: x = [ _b , false ] ;
        constraint set_in ( true_cost , % between; arguments
          odd ) :: \"a name\" ; solve::seq_search ( [ ] ) maximize true_cost; % the end";
    let (solutions, status) = all_solutions(file);
    assert_eq!(solutions.last().unwrap(), "true_cost=17;_b=true;falsehoods=array2d(0..0,1..2,[true,false]);");
    assert_eq!(status, COMPLETE);
}

#[test]
fn depth_costs_no_stack() {
    let depth = 20_000;
    let mut file: String = (0..depth).map(|n| format!("var 0..{depth}: v{n};")).collect();
    file.extend((1..depth).rev().map(|n| format!("constraint int_plus(v{},1,v{n});", n - 1)));
    file +=
        &format!("var 0..99999: last :: output_var :: {}0{} = v{};", "f(".repeat(depth), ")".repeat(depth), depth - 1);
    let search = "int_search([v0],input_order,indomain_max,complete)";
    file += &format!("solve :: {}{search}{} satisfy;", "seq_search([".repeat(depth), "])".repeat(depth));
    assert_eq!(all_solutions(&file).0, ["last=20000;", "last=19999;"]);
}

#[test]
fn a_refusal_has_the_line_and_the_cause() {
    let deep = format!("constraint int_eq(x,{}1{});", "[".repeat(99_999), "]".repeat(99_999));
    for (item, expected) in [
        ("var 0.0..1.0: f;", Cause::Float),
        ("array [1..0] of var float: f = [];", Cause::Float),
        ("constraint float_le(1.0,2.0);", Cause::Float),
        ("constraint int_le(x,2.5);", Cause::Float),
        ("float: f = 1.5; solve minimize f;", Cause::Float),
        ("var set of int: s;", Cause::SetVariable),
        ("array [1..0] of var set of 1..3: s = [];", Cause::SetVariable),
        ("var 0..2147483648: y;", Cause::OutOfRange(1 << 31)),
        ("constraint int_le(x,-2147483649);", Cause::OutOfRange(-2147483649)),
        ("constraint array_int_element(x,[4294967297],x);", Cause::OutOfRange(4294967297)),
        ("constraint int_lin_le([9223372036854775808],[x],0);", Cause::OutOfRange(1 << 63)),
        ("var int: y; constraint int_lin_le([-1],[y],-3000000000);", Cause::ForcedOutOfRange),
        ("constraint int_le(x,y);", Cause::Undeclared("y".into())),
        ("var bool: x;", Cause::Redeclared("x".into())),
        ("constraint bool_clause([x],[]);", Cause::Expected("a Boolean")),
        ("constraint int_lin_le([1,2],[x],0);", Cause::Expected("as many coefficients as variables")),
        ("constraint dwindle_table([x,x],[1]);", Cause::Expected("whole rows, of one column or more")),
        ("constraint dwindle_regular([x],1..1,[2],1,{});", Cause::Expected("states that the automaton has")),
        ("array [1..2] of int: a = [1];", Cause::Expected("as many entries as the array has indices")),
        ("constraint int_le(x 1);", Cause::Syntax),
        ("constraint int_le(x,1 0);", Cause::Syntax),
        ("include \"globals.mzn\";", Cause::Syntax),
        (&deep, Cause::Syntax),
        ("solve satisfy;", Cause::AfterSolve),
        ("var 1..2: y :: note(\"", Cause::Unfinished),
    ] {
        match format!("% first\nvar 1..3: x;\n{item} solve satisfy;").parse::<Instance>() {
            Err(Error::Item { line: 3, cause, .. }) => assert_eq!(cause, expected, "{item:.80}"),
            other => panic!("{item:.80} gave {other:?}"),
        }
    }
    assert!(matches!("var 1..3: x;".parse::<Instance>(), Err(Error::NoSolveItem)));
    let message = "\n\nvar float:\n\u{1b}f;".parse::<Instance>().unwrap_err().to_string();
    assert_eq!(message, "line 3: this is not valid FlatZinc, in `var float:  f;`");
}

#[test]
fn a_damaged_file_is_never_a_panic() {
    let file = "array [1..2] of int: k = [1,-1]; var 1..3: x :: output_var; var int: y :: a(\"s\");
        array [1..2] of var int: g :: output_array([1..2]) = [x,y]; constraint int_lin_eq(k,g,0x1) :: domain;
        solve :: seq_search([int_search(g,first_fail,indomain_min,complete)]) :: restart_luby(9) minimize y;";
    let is_accepted = |text: &[u8]| Instance::read(text).is_ok_and(|instance| Solver::new(instance.model()).is_ok());
    assert!(is_accepted(file.as_bytes()));
    for position in 0..file.len() {
        assert!(!is_accepted(&file.as_bytes()[..position]));
        for &byte in b" 0-;\"([])\xff" {
            let mut damaged = file.as_bytes().to_vec();
            damaged[position] = byte;
            is_accepted(&damaged);
        }
    }
}

#[test]
fn an_unknown_constraint_is_named_with_its_arity() {
    let error = "var 1..3: x;\nconstraint int_le(x);\nsolve satisfy;".parse::<Instance>().unwrap_err();
    assert!(
        matches!(error, Error::Item { line: 2, cause: Cause::UnknownConstraint { name, arity: 1, .. }, .. } if name == "int_le")
    );
}
