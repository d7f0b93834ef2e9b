//! A refutation in words: "if r2c1 = 2, then r5c1 = 7, then box 4 has no place for 3".

use std::collections::HashMap;

use super::desk::{Behind, Desk};
use super::moves::{Change, Fact, Kind, Move, shifted, without};
use super::patterns::view;
use super::refute::Chain;
use super::totals::Total;
use crate::{ConstraintId, Deduction, Domain, Technique, Var};

/// The move that a refutation makes.
pub(super) fn tell(desk: &Desk<'_>, chain: &Chain) -> Move {
    let mut teller =
        Teller { desk, premises: chain.proof.premises().to_vec(), rules: Vec::new(), behind: Behind::new() };
    let reason = teller.chain(chain, HashMap::new(), 1);
    let (var, refuted) = &chain.supposition;
    Move {
        kind: if chain.lemmas.is_empty() {
            Kind::Refutation(chain.length)
        } else {
            Kind::NestedRefutation(chain.length)
        },
        conclusions: vec![(*var, refuted.complement())],
        premises: teller.premises,
        rules: teller.rules,
        reason,
    }
}

struct Teller<'a> {
    desk: &'a Desk<'a>,
    /// To say what a variable has left is to cite all that was known of it.
    premises: Vec<Fact>,
    rules: Vec<ConstraintId>,
    behind: Behind,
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
    fn chain(&mut self, chain: &Chain, mut known: HashMap<Var, Domain>, depth: usize) -> String {
        let (desk, (supposed, values)) = (self.desk, &chain.supposition);
        let before = known.insert(*supposed, values.clone()).unwrap_or_else(|| desk.stepper.domain(*supposed));
        self.premises.push(desk.fact(*supposed));
        let supposition = desk.words.changes(&[Change { var: *supposed, before, after: values.clone() }], " and ");

        let (last, deductions) = chain.proof.deductions().split_last().expect("a dead end is a deduction");
        let mut links: Vec<Link> = Vec::new();
        for deduction in deductions {
            let (var, lost) = deduction.removed().expect("only the last is a dead end");
            let before = known.get(&var).cloned().unwrap_or_else(|| desk.stepper.domain(var));
            let mut change = Change { var, after: without(&before, lost), before };
            let why = match deduction.inference() {
                Some(inference) => self.why(inference, deduction, &mut change),
                None => (chain.lemmas.iter())
                    .find(|lemma| lemma.supposition.0 == var && lemma.supposition.1 == *lost)
                    .map(|lemma| Why::Lemma(self.chain(lemma, known.clone(), depth + 1))),
            };
            known.insert(var, change.after.clone());
            let Some(why) = why.filter(|_| desk.words.is_named(var) && change.after != change.before) else { continue };
            self.premises.push(desk.fact(var));
            match links.last_mut().filter(|link| link.why == why && matches!(why, Why::Because(_))) {
                Some(link) => match link.changes.iter_mut().find(|earlier| earlier.var == var) {
                    Some(earlier) => earlier.after = change.after,
                    None => link.changes.push(change),
                },
                None => links.push(Link { changes: vec![change], why }),
            }
        }
        let ending = self.dead_end(last, &mut links);

        let (mut text, indent) = (format!("if {supposition}"), format!("\n{}", "    ".repeat(depth)));
        let mut gap = " ";
        for Link { changes, why } in links {
            let changes = desk.words.changes(&changes, " and ");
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
        let (desk, inference) = (self.desk, self.desk.inference(number));
        let id = inference.constraints()[0];
        self.rules.extend(inference.constraints());
        self.behind.extend(desk.source(change.var, id));
        let needed = desk.needed_values(std::slice::from_ref(deduction));
        Some(Why::Because(match (inference.technique(), desk.homeless_value(id, deduction)) {
            (Technique::Singleton, _) => return (change.after.size() == 1).then_some(Why::NakedSingle),
            (Technique::HiddenSingle, Some(value)) => {
                // The proof may need less of it, but a hidden single is seen as a whole.
                let placed = shifted(&value.into(), -view(&desk.groups[&id], change.var).offset());
                if !placed.intersection(&change.after).is_empty() {
                    change.after = placed;
                }
                format!("only place in {}", desk.words.constraint(id))
            }
            (Technique::HiddenSingle | Technique::HallSet, _) => self.set(id, deduction),
            (Technique::Overlap, _) => desk.overlap_reason(number, change.var, deduction.removed()?.1),
            (Technique::DerivedSum, _) => Total::of(desk, number).in_brief() + &needed,
            _ => desk.words.constraint(desk.to_blame(id, deduction.premises(), &self.behind)) + &needed,
        }))
    }

    fn set(&self, id: ConstraintId, deduction: &Deduction) -> String {
        let (words, loser) = (self.desk.words, deduction.removed().map(|(var, _)| var));
        let members = deduction.premises().iter().map(|premise| premise.0).filter(|&var| Some(var) != loser);
        format!("{} in {}", words.names(members), words.constraint(id))
    }

    fn dead_end(&mut self, last: &Deduction, links: &mut Vec<Link>) -> String {
        let (desk, number) = (self.desk, last.inference().expect("only an inference fails"));
        let (inference, words) = (desk.inference(number), desk.words);
        let id = inference.constraints()[0];
        let name = words.constraint(desk.to_blame(id, last.premises(), &self.behind));
        self.rules.extend(inference.constraints());
        match (inference.technique(), desk.homeless_value(id, last), last.premises()) {
            (Technique::Singleton, _, clash @ [(var, values), _]) if values.size() == 1 => {
                let is_single = |link: &mut Link| {
                    link.why == Why::NakedSingle && clash.iter().any(|cited| cited.0 == link.changes[0].var)
                };
                match links.pop_if(is_single) {
                    Some(link) => format!("{} has no value left", words.names([link.changes[0].var])),
                    None => {
                        let value = shifted(values, view(&desk.groups[&id], *var).offset());
                        format!("{name} has {} twice", words.values(&value, "and"))
                    }
                }
            }
            (Technique::HiddenSingle | Technique::HallSet, Some(value), _) => {
                format!("{name} has no place for {}", words.value(value))
            }
            (Technique::HiddenSingle | Technique::HallSet, ..) => format!("{} have too few values", self.set(id, last)),
            (Technique::Overlap, ..) => {
                format!("{name} and {} cannot share their cells", words.constraint(inference.constraints()[1]))
            }
            (Technique::DerivedSum, ..) => format!("there is no way to make {}", Total::of(desk, number).in_brief()),
            _ => format!("there is no way to satisfy {name}"),
        }
    }
}
