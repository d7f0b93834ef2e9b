//! Random small files against brute force. Set `PROPTEST_CASES` for a longer run.

use std::collections::BTreeSet;

use dwindle::flatzinc::{Instance, Runner};
use dwindle::{Options, Rng};

use super::meaning::{OTHERS, TESTS, holds};
use super::{COMPLETE, UNSATISFIABLE, run, split};

const PICKS: &str = "input_order first_fail anti_first_fail smallest largest occurrence most_constrained max_regret \
    dom_w_deg";
const VALUES: &str = "indomain indomain_min indomain_max indomain_middle indomain_median indomain_random \
    indomain_split indomain_split_random indomain_reverse_split indomain_interval outdomain_min outdomain_max \
    outdomain_median outdomain_random";
const RESTARTS: &str = "restart_none restart_luby(1) restart_constant(1) restart_linear(1) restart_geometric(1.5,1)";

#[derive(Clone, Copy)]
enum Term {
    Var(usize),
    Int(i128),
    Bool(bool),
}

/// The terms, and the brackets around them.
type Argument = (Vec<Term>, [&'static str; 2]);

fn scalar(term: Term) -> Argument {
    (vec![term], ["", ""])
}

fn array(terms: impl IntoIterator<Item = Term>) -> Argument {
    (terms.into_iter().collect(), ["[", "]"])
}

fn set(members: impl IntoIterator<Item = i128>) -> Argument {
    (members.into_iter().map(Term::Int).collect(), ["{", "}"])
}

struct Call(String, Vec<Argument>);

impl Call {
    fn holds(&self, values: &[i128]) -> bool {
        let value = |term: &Term| match *term {
            Term::Var(index) => values[index],
            Term::Int(value) => value,
            Term::Bool(truth) => truth.into(),
        };
        holds(&self.0, &self.1.iter().map(|(terms, _)| terms.iter().map(value).collect()).collect::<Vec<_>>())
    }

    fn is_within(&self, variables: usize) -> bool {
        self.1.iter().flat_map(|(terms, _)| terms).all(|term| !matches!(*term, Term::Var(index) if index >= variables))
    }
}

fn spell((terms, [open, close]): &Argument) -> String {
    let word = |term: &Term| match term {
        Term::Var(index) => format!("v{index}"),
        Term::Int(value) => value.to_string(),
        Term::Bool(truth) => truth.to_string(),
    };
    format!("{open}{}{close}", terms.iter().map(word).collect::<Vec<_>>().join(","))
}

struct Variable {
    values: Vec<i128>,
    is_bool: bool,
    is_output: bool,
}

struct Case {
    rng: Rng,
    variables: Vec<Variable>,
    /// Most constraints are drawn to accept this, or few files would have a solution.
    planted: Vec<i128>,
    calls: Vec<Call>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut case = Self { rng: Rng::new(seed), variables: Vec::new(), planted: Vec::new(), calls: Vec::new() };
        for is_bool in [false, true, false, true, false] {
            let least = match case.number(0, 19) {
                0 => i32::MIN.into(),
                1 => i128::from(i32::MAX) - 4,
                _ => case.number(-3, 1),
            };
            let mut values: Vec<_> = (least..least + 5).filter(|_| case.number(0, 3) > 0).collect();
            values.extend(values.is_empty().then_some(least));
            case.add_variable(if is_bool { vec![0, 1] } else { values }, is_bool);
        }
        for _ in 0..case.number(1, 5) {
            match case.number(0, 12) {
                0 => case.add_count(),
                1 => case.add_quotient(),
                2 | 3 => case.add_offset(),
                4 | 5 => case.add_reified(),
                6 => case.add_counts_of_one_scope(),
                _ => case.add_any(),
            }
        }
        case
    }

    fn number(&mut self, least: i128, most: i128) -> i128 {
        least + i128::from(self.rng.below((most - least + 1) as u64))
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.below(options.len() as u64) as usize].clone()
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }

    fn add_variable(&mut self, values: Vec<i128>, is_bool: bool) -> Term {
        let (planted, is_output) = (self.pick(&values), self.number(0, 7) < if self.planted.len() < 5 { 6 } else { 2 });
        self.planted.push(planted);
        self.variables.push(Variable { values, is_bool, is_output });
        Term::Var(self.planted.len() - 1)
    }

    fn term(&mut self, is_bool: bool) -> Term {
        let alike: Vec<_> = (0..self.planted.len()).filter(|&index| self.variables[index].is_bool == is_bool).collect();
        match self.number(0, 5) {
            0 if is_bool => Term::Bool(self.number(0, 1) == 1),
            0 => Term::Int(self.number(-2, 3)),
            _ => Term::Var(self.pick(&alike)),
        }
    }

    fn constants(&mut self, count: usize) -> Argument {
        array((0..count).map(|_| Term::Int(self.number(-2, 3))))
    }

    fn arguments(&mut self, signature: &str) -> Vec<Argument> {
        let (mut arguments, mut length) = (Vec::new(), 0);
        for letter in signature.chars() {
            if "IBK".contains(letter) {
                length = self.number(signature.ends_with('T').into(), 3) as usize;
            }
            let rows = self.number(0, 9) as usize;
            match letter {
                'i' | 'b' => arguments.push(scalar(self.term(letter == 'b'))),
                'k' => arguments.push(scalar(Term::Int(self.number(-2, 3)))),
                's' => arguments.push(set((-3..4).filter(|_| self.number(0, 1) == 1))),
                'K' => arguments.push(self.constants(length)),
                'T' => arguments.push(self.constants(rows * length)),
                'D' => {
                    let (next, start) = (array((0..4).map(|_| Term::Int(self.number(0, 2)))), self.number(1, 2));
                    let accepting = set(self.number(1, 2)..=2);
                    arguments.extend([set([0, self.number(1, 2)]), next, scalar(Term::Int(start)), accepting]);
                }
                _ => arguments.push(array((0..length).map(|_| self.term("BM".contains(letter))))),
            }
        }
        arguments
    }

    fn add_any(&mut self) {
        let (name, signature) = self.pick(&[TESTS, OTHERS].concat());
        let suffix = if TESTS.contains(&(name, signature)) { self.pick(&["", "_reif", "_imp"]) } else { "" };
        let signature = format!("{signature}{}", if suffix.is_empty() { "" } else { "b" });
        for tries_left in (0..30).rev() {
            let call = Call(format!("{name}{suffix}"), self.arguments(&signature));
            if tries_left == 0 || call.holds(&self.planted) {
                return self.calls.push(call);
            }
        }
    }

    /// A new variable, which a constraint defines.
    fn define(&mut self, values: Vec<i128>, is_bool: bool, name: &str, call: impl Fn(Term) -> Vec<Argument>) -> Term {
        let result = self.add_variable(values.clone(), is_bool);
        let call = Call(name.into(), call(result));
        for value in values {
            *self.planted.last_mut().unwrap() = value;
            if call.holds(&self.planted) {
                break;
            }
        }
        self.calls.push(call);
        result
    }

    fn add_offset(&mut self) {
        let (x, offset) = (self.term(false), self.number(-2, 2));
        let values = (-4..7).filter(|_| self.number(0, 5) > 0).chain([7]).collect();
        self.define(values, false, "int_plus", |y| [x, Term::Int(offset), y].map(scalar).into());
    }

    fn add_reified(&mut self) {
        let (name, signature) = self.pick(TESTS);
        let (arguments, other) = (self.arguments(signature), self.term(true));
        let with_control = |control| [arguments.clone(), vec![scalar(control)]].concat();
        let control = self.define(vec![0, 1], true, &format!("{name}_reif"), with_control);
        let mut sides = vec![array([control]), array([other])];
        self.rng.shuffle(&mut sides);
        self.calls.push(Call("bool_clause".into(), sides));
    }

    fn add_count(&mut self) {
        let value = self.number(0, 1);
        let mut terms = Vec::new();
        for index in [0, 2, 4] {
            let value = Term::Int(value + self.number(0, 9) / 9);
            let tested = |control| [Term::Var(index), value, control].map(scalar).into();
            let control = self.define(vec![0, 1], true, "int_eq_reif", tested);
            terms.push(self.define(vec![0, 1], false, "bool2int", |bit| vec![scalar(control), scalar(bit)]));
        }
        terms.push(self.term(false));
        let factors = [1, 1, self.pick(&[1, 1, 1, -1]), -1].map(Term::Int);
        self.calls.push(Call("int_lin_eq".into(), vec![array(factors), array(terms), scalar(Term::Int(0))]));
    }

    fn add_counts_of_one_scope(&mut self) {
        let (mut scope, _) = self.arguments("I").remove(0);
        for _ in 0..3 {
            let value = scalar(Term::Int(self.number(-1, 2)));
            self.rng.shuffle(&mut scope);
            let counted = |total| vec![array(scope.clone()), value.clone(), scalar(total)];
            self.define(vec![0, 1, 2], false, "dwindle_count", counted);
        }
    }

    fn add_quotient(&mut self) {
        let (x, y, divisor) = (self.term(false), self.term(false), self.number(-2, 3));
        let factors = [divisor, self.pick(&[-divisor, 2 * divisor, 1]), self.pick(&[-1, 1])].map(Term::Int);
        let (bound, reach) = (Term::Int(self.pick(&[0, divisor, 1])), self.pick(&[5, 30]));
        let sum = |total| vec![array(factors), array([x, y, total]), scalar(bound)];
        let total = self.define((-reach..=reach).collect(), false, "int_lin_eq", sum);
        self.define((-5..=5).collect(), false, "int_div", |q| [total, Term::Int(divisor), q].map(scalar).into());
    }

    /// The file, up to the goal.
    fn text(&mut self) -> String {
        let (mut text, mut constraints) = (String::new(), Vec::new());
        for (index, Variable { values, is_bool, is_output }) in self.variables.iter().enumerate() {
            let mut domain = if *is_bool { "bool".into() } else { spell(&set(values.clone())) };
            if !is_bool && self.rng.below(4) == 0 {
                constraints.push(format!("set_in(v{index},{domain})"));
                domain = "int".into();
            }
            let annotation = if *is_output { "output_var" } else { "var_is_introduced" };
            text += &format!("var {domain}: v{index} :: {annotation};\n");
        }
        for Call(name, arguments) in &self.calls {
            let strength = ["", "", "::domain", "::bounds", "::value_propagation"][self.rng.below(5) as usize];
            constraints
                .push(format!("{name}({}){strength}", arguments.iter().map(spell).collect::<Vec<_>>().join(",")));
        }
        self.rng.shuffle(&mut constraints);
        text.extend(constraints.iter().map(|constraint| format!("constraint {constraint};\n")));
        text += "solve";
        for _ in 0..self.number(0, 2) {
            let (vars, pick, value) = (spell(&self.arguments("I")[0]), self.word(PICKS), self.word(VALUES));
            text += &format!(" :: int_search({vars},{pick},{value},complete) :: {}", self.word(RESTARTS));
        }
        text
    }

    fn brute_force(&self) -> Vec<Vec<i128>> {
        let mut partial = vec![Vec::new()];
        for (index, variable) in self.variables.iter().enumerate() {
            let is_due = |call: &&Call| call.is_within(index + 1) && (index == 0 || !call.is_within(index));
            let due: Vec<_> = self.calls.iter().filter(is_due).collect();
            let longer = partial.iter().flat_map(|start| variable.values.iter().map(|&v| [&start[..], &[v]].concat()));
            partial = longer.filter(|values| due.iter().all(|call| call.holds(values))).collect();
        }
        partial
    }

    fn shown(&self, values: &[i128]) -> String {
        let outputs = self.variables.iter().zip(values).enumerate().filter(|(_, (variable, _))| variable.is_output);
        let line = |(index, (variable, &value)): (usize, (&Variable, &i128))| {
            format!("v{index}={};", if variable.is_bool { (value == 1).to_string() } else { value.to_string() })
        };
        outputs.map(line).collect()
    }
}

#[test]
fn random_files_agree_with_brute_force() {
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    let mut satisfiable = 0;
    for seed in 0..cases {
        let mut case = Case::new(seed);
        let (text, solutions) = (case.text(), case.brute_force());
        let status = if solutions.is_empty() { UNSATISFIABLE } else { COMPLETE };
        let runner = Runner::new().seed(seed).free_search(seed % 5 == 0);
        let learner = runner.clone().learning(true);
        satisfiable += u64::from(!solutions.is_empty());

        let file = format!("{text} satisfy;");
        let expected: BTreeSet<_> = solutions.iter().map(|values| case.shown(values)).collect();
        for runner in [&runner, &learner] {
            let (mut found, ending) = split(&run(runner.clone().all_solutions(true), &file).0);
            found.sort();
            assert_eq!((found, &*ending), (Vec::from_iter(expected.clone()), status), "seed {seed}:\n{file}");
        }
        let instance: Instance = file.parse().unwrap();
        let (found, _) = crate::lessons::check(instance.model(), Options::new(), &[], &mut Rng::new(seed));
        let shown = |solution| instance.format(solution).split_whitespace().collect::<String>();
        assert_eq!(found.iter().map(shown).collect::<BTreeSet<_>>(), expected, "seed {seed}:\n{file}");

        let objective = case.rng.below(case.variables.len() as u64) as usize;
        let (goal, sign) = case.pick(&[("minimize", 1), ("maximize", -1)]);
        let file = format!("{text} {goal} v{objective};");
        let least = solutions.iter().map(|values| sign * values[objective]).min();
        for runner in [runner, learner] {
            let (found, ending) = split(&run(runner, &file).0);
            let mut best = solutions.iter().filter(|values| Some(sign * values[objective]) == least);
            assert!(
                best.any(|values| found == [case.shown(values)]) || least.is_none(),
                "seed {seed}: {found:?}\n{file}"
            );
            assert_eq!(ending, status, "seed {seed}:\n{file}");
        }
    }
    assert!(satisfiable >= cases / 2, "only {satisfiable} files had a solution");
}
