//! A refutation in words: "if r2c1 = 2, then r5c1 = 7, then box 4 has no place for 3".

use std::collections::HashMap;

use super::moves::{Change, Fact, Kind, Move, shifted, without};
use super::position::Position;
use super::refute::Refutation;
use super::scale;
use super::sums::{self, Total};
use crate::{AllDifferent, ConstraintId, Deduction, Domain, Technique, Var};

/// The move that a refutation makes.
pub(super) fn to_move(position: &Position<'_>, refutation: &Refutation) -> Move {
    let premises = refutation.proof.premises().to_vec();
    let mut teller = Teller { position, premises, rules: Vec::new(), behind: HashMap::new() };
    let reason = teller.chain(refutation, HashMap::new(), 1);
    let (kind, rating) = if refutation.lemmas.is_empty() {
        (Kind::Refutation, position.scale.refutation(refutation.length))
    } else {
        (Kind::NestedRefutation, scale::nested_refutation(refutation.length))
    };
    let Teller { premises, rules, .. } = teller;
    let (var, refuted) = &refutation.supposition;
    let rating = rating.max(position.untold_behind(&premises));
    let before = position.stepper.domain(*var);
    let conclusion = Change { var: *var, after: without(&before, refuted), before }.conclusion();
    Move { kind, rating, conclusions: vec![conclusion], premises, rules, reason }
}

struct Teller<'a> {
    position: &'a Position<'a>,
    /// To say what a variable has left is to cite all that was known of it.
    premises: Vec<Fact>,
    rules: Vec<ConstraintId>,
    /// For a helper variable: the rule that narrowed it in this chain.
    behind: HashMap<Var, ConstraintId>,
}

/// What is told between two commas.
struct Link {
    changes: Vec<Change>,
    why: Why,
}

#[derive(PartialEq)]
enum Why {
    NakedSingle,
    Because(String),
    /// A refutation of its own, on its own line.
    Lemma(String),
}

impl Teller<'_> {
    /// `known` has the variables that the chains around this one have narrowed.
    fn chain(&mut self, chain: &Refutation, mut known: HashMap<Var, Domain>, depth: usize) -> String {
        let position = self.position;
        let (supposed, values) = &chain.supposition;
        let before = known.insert(*supposed, values.clone()).unwrap_or_else(|| position.stepper.domain(*supposed));
        self.premises.push(position.fact(*supposed));
        let supposition = position.words.changes(&[Change { var: *supposed, before, after: values.clone() }], " and ");

        self.rules.extend(position.rules_of(chain.proof.deductions()));
        let (last, deductions) = chain.proof.deductions().split_last().expect("a dead end is a deduction");
        let mut links: Vec<Link> = Vec::new();
        for deduction in deductions {
            let (var, lost) = deduction.removed().expect("only the last is a dead end");
            let before = known.get(&var).cloned().unwrap_or_else(|| position.stepper.domain(var));
            let mut change = Change { var, after: without(&before, lost), before };
            let why = match deduction.inference() {
                Some(inference) => self.why(inference, deduction, &mut change),
                None => (chain.lemmas.iter())
                    .find(|lemma| lemma.supposition.0 == var && lemma.supposition.1 == *lost)
                    .map(|lemma| Why::Lemma(self.chain(lemma, known.clone(), depth + 1))),
            };
            known.insert(var, change.after.clone());
            let Some(why) = why.filter(|_| position.words.is_named(var) && change.after != change.before) else {
                continue;
            };
            self.premises.push(position.fact(var));
            match links.last_mut().filter(|link| link.why == why && matches!(why, Why::Because(_))) {
                Some(link) => match link.changes.iter_mut().find(|earlier| earlier.var == var) {
                    Some(earlier) => earlier.after = change.after,
                    None => link.changes.push(change),
                },
                None => links.push(Link { changes: vec![change], why }),
            }
        }
        let ending = self.contradiction(last, &mut links);

        let mut text = format!("if {supposition}");
        let indent = format!("\n{}", "    ".repeat(depth));
        let mut gap = " ";
        for Link { changes, why } in links {
            let changes = position.words.changes(&changes, " and ");
            text += &match &why {
                Why::NakedSingle => format!(",{gap}then {changes}"),
                Why::Because(reason) => format!(",{gap}then {changes} ({reason})"),
                Why::Lemma(lemma) => format!(",{indent}then {changes} [{lemma}]"),
            };
            gap = if matches!(why, Why::Lemma(_)) { &indent } else { " " };
        }
        format!("{text},{gap}then {ending}")
    }

    /// Why a link is so, unless it goes without saying.
    fn why(&mut self, number: usize, deduction: &Deduction, change: &mut Change) -> Option<Why> {
        let (position, words) = (self.position, self.position.words);
        let inference = position.inference(number);
        let id = self.to_name(number, deduction);
        if !words.is_named(change.var) {
            self.behind.insert(change.var, id);
        }
        let name = words.constraint(id);
        let needed = sums::needed_values(position, std::slice::from_ref(deduction));
        Some(Why::Because(match (inference.technique(), self.homeless_value(number, deduction)) {
            (Technique::Singleton, _) => return (change.after.size() == 1).then_some(Why::NakedSingle),
            (Technique::HiddenSingle, Some(value)) => {
                // The proof may need less of it, but a hidden single is seen as a whole.
                let placed = shifted(&value.into(), -view(self.group(number), change.var).offset());
                if !placed.intersection(&change.after).is_empty() {
                    change.after = placed;
                }
                format!("only place in {name}")
            }
            (Technique::Overlap, _) => {
                let has_loser =
                    |id: &ConstraintId| position.groups[id].vars().iter().any(|var| var.base() == change.var);
                let &[a, b] = inference.constraints() else { unreachable!("an overlap is of two houses") };
                let [source, target] = if has_loser(&a) { [b, a] } else { [a, b] };
                let lost = shifted(deduction.removed()?.1, view(&position.groups[&target], change.var).offset());
                let [source, target] = [source, target].map(|id| words.constraint(id));
                format!("the {} of {source} must go in {target}", words.values(&lost, "and"))
            }
            (Technique::DerivedSum, _) => Total::of(position, number).in_brief() + &needed,
            _ => name + &needed,
        }))
    }

    fn contradiction(&mut self, last: &Deduction, links: &mut Vec<Link>) -> String {
        let position = self.position;
        let number = last.inference().expect("only an inference fails");
        let inference = position.inference(number);
        let words = position.words;
        let name = words.constraint(self.to_name(number, last));
        match (inference.technique(), self.homeless_value(number, last), last.premises()) {
            (Technique::Singleton, _, clash @ [(var, values), _]) if values.size() == 1 => {
                let is_single = |link: &mut Link| {
                    link.why == Why::NakedSingle && clash.iter().any(|cited| cited.0 == link.changes[0].var)
                };
                match links.pop_if(is_single) {
                    Some(link) => format!("{} has no value left", words.names([link.changes[0].var])),
                    None => {
                        let value = shifted(values, view(self.group(number), *var).offset());
                        format!("{name} has {} twice", words.values(&value, "and"))
                    }
                }
            }
            (Technique::HiddenSingle, Some(value), _) => format!("{name} has no place for {}", words.value(value)),
            (Technique::Overlap, ..) => {
                format!("{name} and {} cannot share their cells", words.constraint(inference.constraints()[1]))
            }
            (Technique::DerivedSum, ..) => {
                format!("there is no way to make {}", Total::of(position, number).in_brief())
            }
            _ => format!("there is no way to satisfy {name}"),
        }
    }

    /// A constraint without a name usually just defines a helper. Then the rule that narrowed that is the one to name.
    fn to_name(&self, number: usize, deduction: &Deduction) -> ConstraintId {
        let id = self.position.inference(number).constraints()[0];
        let behind = deduction.premises().iter().filter_map(|(var, _)| self.behind.get(var).copied());
        [id].into_iter().chain(behind).find(|&id| self.position.words.name(id).is_some()).unwrap_or(id)
    }

    fn group(&self, number: usize) -> &AllDifferent<'_> {
        &self.position.groups[&self.position.inference(number).constraints()[0]]
    }

    /// The value that a hidden single's premises deny to all of its house but the variable that is narrowed.
    fn homeless_value(&self, number: usize, deduction: &Deduction) -> Option<i32> {
        let house =
            (self.position.inference(number).technique() == Technique::HiddenSingle).then(|| self.group(number))?;
        let cited =
            || deduction.removed().into_iter().chain(deduction.premises().iter().map(|(var, values)| (*var, values)));
        let mut homeless = house.values().clone();
        for &var in house.vars() {
            let possible = match cited().find(|(cited, _)| *cited == var.base()) {
                Some((_, values)) => shifted(values, var.offset()),
                None => self.position.words.declared(var),
            };
            homeless = without(&homeless, &possible);
        }
        homeless.min()
    }
}

/// A plain variable as a group has it.
fn view(group: &AllDifferent<'_>, plain: Var) -> Var {
    group.vars().iter().copied().find(|var| var.base() == plain).unwrap_or(plain)
}
