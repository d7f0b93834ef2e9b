//! From what some inferences have just done in a trial, to the one move that a person would see in it.

use super::desk::Desk;
use super::moves::{Change, Fact, Kind, Move, shifted, without};
use super::totals::Total;
use crate::{AllDifferent, ConstraintId, Deduction, Domain, Proof, Technique, Var};

/// A rule of the whole grid makes a step of so many conclusions at most, if they have the same premises.
const MOST_ALIKE: usize = 12;
/// It also spells out its premises, if they are as few as this.
const MOST_SPELT_OUT: usize = 6;

impl Desk<'_> {
    /// All that one rule has concluded.
    pub(super) fn rule(&mut self, changes: &[Change], open: usize) -> Move {
        let conclusions: Vec<Fact> = changes.iter().map(Change::conclusion).collect();
        let proof = self.stepper.prove(&conclusions);
        self.by_rule(conclusions, &proof, open)
    }

    /// A rule of the whole grid may conclude things that have nothing to do with each other. This is the first.
    pub(super) fn part_of_rule(&mut self, changes: &[Change]) -> Move {
        let mut named = changes.iter().filter(|change| self.words.is_named(change.var)).map(Change::conclusion);
        let Some(first) = named.next() else { return self.rule(changes, 1) };
        let others: Vec<Fact> = named.take(MOST_ALIKE - 1).collect();
        let mut conclusions = vec![first];
        let proof = self.stepper.prove(&conclusions);
        let is_alike = |other: &Fact| self.stepper.prove(std::slice::from_ref(other)).premises() == proof.premises();
        conclusions.extend(others.into_iter().filter(is_alike));

        let is_other = |var: Var| conclusions.iter().all(|conclusion| conclusion.0 != var);
        let cited: Vec<Fact> = proof.premises().iter().filter(|premise| is_other(premise.0)).cloned().collect();
        let mut found = self.by_rule(conclusions, &proof, cited.len() + 1);
        if (1..=MOST_SPELT_OUT).contains(&cited.len()) && cited.iter().all(|(var, _)| self.words.is_named(*var)) {
            found.reason += &format!(", as {}", self.words.facts(&cited));
        }
        found
    }

    fn by_rule(&self, conclusions: Vec<Fact>, proof: &Proof, open: usize) -> Move {
        let used = || proof.deductions().iter().filter_map(|each| Some(self.inference(each.inference()?)));
        let rules: Vec<ConstraintId> = used().map(|inference| inference.constraints()[0]).collect();
        let name = self.words.constraint(self.to_blame(rules[0], proof.premises(), &self.behind));
        let (kind, reason) = match used().find(|inference| inference.technique() == Technique::DistinctSum) {
            Some(_) if open > 1 => (Kind::Combinations(open), format!("the combinations left for {name}")),
            Some(_) => (Kind::Combinations(open), name),
            None if used().any(|inference| inference.technique() == Technique::Implied) => (Kind::Implied, name),
            None => (Kind::Rule(open), name),
        };
        let reason = reason + &self.needed_values(proof.deductions());
        Move { kind, conclusions, premises: proof.premises().to_vec(), rules, reason }
    }

    /// What a sum that houses imply has concluded.
    pub(super) fn total(&mut self, inference: usize, changes: &[Change], kind: Kind) -> Move {
        let conclusions: Vec<Fact> = changes.iter().map(Change::conclusion).collect();
        let proof = self.stepper.prove(&conclusions);
        let reason = Total::of(self, inference).in_full(&self.needed_values(proof.deductions()));
        let rules = self.inference(inference).constraints().to_vec();
        Move { kind, conclusions, premises: proof.premises().to_vec(), rules, reason }
    }

    /// A sum narrows a variable outside it only by needing a value for itself.
    pub(super) fn needed_values(&self, deductions: &[Deduction]) -> String {
        let mut needed = Domain::default();
        for deduction in deductions {
            if let Some((inference, (var, lost))) = deduction.inference().zip(deduction.removed())
                && self.inference(inference).scope().iter().all(|own| own.base() != var)
                && let Some((_, view)) = self.words.cell(var)
            {
                needed = needed.union(&shifted(lost, view.offset()));
            }
        }
        if needed.is_empty() {
            String::new()
        } else {
            format!(", which must hold {}", self.words.values(&needed, "and"))
        }
    }

    pub(super) fn hidden_single(&mut self, id: ConstraintId, change: &Change) -> Move {
        let (conclusions, group) = (vec![change.conclusion()], &self.groups[&id]);
        let var = view(group, change.var);
        let value = self.words.value_of(var, self.stepper.min(var));
        let mut reason = format!("the only place for {value} in {}", self.words.constraint(id));
        if !group.is_house() {
            reason += ", which has no value to spare";
        }
        let premises = self.stepper.prove(&conclusions).premises().to_vec();
        Move { kind: Kind::HiddenSingle, conclusions, premises, rules: vec![id], reason }
    }

    /// The easiest of the sets that are the reasons for a group's changes.
    pub(super) fn set(&mut self, id: ConstraintId, changes: &[Change]) -> Move {
        let group = self.groups[&id].clone();
        let before = |var: Var| match changes.iter().find(|change| change.var == var.base()) {
            Some(change) => (var, shifted(&change.before, var.offset())),
            None => self.fact(var),
        };
        let members: Vec<Fact> = group.vars().iter().copied().map(before).collect();
        let mut sets = Vec::new();
        for change in changes {
            let loser = view(&group, change.var);
            for value in shifted(&change.lost(), loser.offset()).values().take(members.len()) {
                let proof = self.stepper.prove(&[(loser, Domain::from(value).complement())]);
                let is_cited = |var: Var| var != loser && proof.premises().iter().any(|cited| cited.0 == var.base());
                let cited = members.iter().filter(|member| is_cited(member.0));
                let values = cited.fold(Domain::from(value), |values, member| values.union(&member.1));
                sets.extend(self.naked_set(id, &members, &values));
                sets.extend(self.hidden_set(id, &members, &values, loser).filter(|_| group.is_house()));
            }
        }
        let easiest = sets.into_iter().min_by_key(|set| set.kind.rating());
        easiest.unwrap_or_else(|| Move { kind: Kind::NakedSet(members.len()), ..self.rule(changes, members.len()) })
    }

    /// As many members as there are `values` have no others.
    fn naked_set(&self, id: ConstraintId, members: &[Fact], values: &Domain) -> Option<Move> {
        let (inside, outside): (Vec<_>, Vec<_>) = members.iter().partition(|(_, own)| without(own, values).is_empty());
        let losers = outside.iter().filter(|(_, own)| !own.intersection(values).is_empty());
        let conclusions: Vec<Fact> = losers.map(|(var, _)| (*var, values.complement())).collect();
        let is_exempt = self.groups[&id].exempt().is_some_and(|exempt| values.contains(exempt));
        (inside.len() as u64 == values.size() && !is_exempt && !conclusions.is_empty()).then(|| Move {
            kind: Kind::NakedSet(inside.len()),
            conclusions,
            premises: inside.iter().map(|(var, _)| (*var, values.clone())).collect(),
            rules: vec![id],
            reason: format!(
                "in {}, {} use up {}",
                self.words.constraint(id),
                self.words.names(inside.iter().map(|member| member.0)),
                self.words.values(values, "and")
            ),
        })
    }

    /// The other side of a naked set in a house: the values that it leaves to a loser, and to those that share them.
    fn hidden_set(&self, id: ConstraintId, members: &[Fact], naked: &Domain, loser: Var) -> Option<Move> {
        let mut values = without(&members.iter().find(|member| member.0 == loser)?.1, naked);
        let shares = |member: &Fact, values: &Domain| !member.1.intersection(values).is_empty();
        while let Some((_, more)) = members
            .iter()
            .find(|member| shares(member, &values) && !without(&member.1, &values.union(naked)).is_empty())
        {
            values = values.union(&without(more, naked));
        }
        let (inside, outside): (Vec<_>, Vec<_>) = members.iter().partition(|member| shares(member, &values));
        (inside.len() as u64 == values.size()).then(|| Move {
            kind: Kind::HiddenSet(inside.len()),
            conclusions: inside.iter().map(|(var, _)| (*var, values.clone())).collect(),
            premises: outside.iter().map(|(var, _)| (*var, values.complement())).collect(),
            rules: vec![id],
            reason: format!(
                "in {}, {} must go in {}",
                self.words.constraint(id),
                self.words.values(&values, "and"),
                self.words.names(inside.iter().map(|member| member.0))
            ),
        })
    }

    /// What two houses that overlap have concluded about one value.
    pub(super) fn overlap(&mut self, inference: usize, changes: &[Change]) -> Move {
        let value = changes[0].lost().min().expect("a change loses a value");
        let [source, target] = self.sides_of_overlap(inference, changes[0].var);
        let is_loser = |change: &&Change| change.lost().contains(value) && has(&self.groups[&target], change.var);
        let conclusions: Vec<Fact> =
            changes.iter().filter(is_loser).map(|change| (change.var, Domain::from(value).complement())).collect();
        let cells = || self.groups[&source].vars().iter().filter_map(|&var| Some(self.words.cell(var)?.0));
        let is_line = cells().zip(cells().skip(1)).all(|(a, b)| a.row() == b.row())
            || cells().zip(cells().skip(1)).all(|(a, b)| a.column() == b.column());
        Move {
            kind: if is_line { Kind::Claiming } else { Kind::Pointing },
            reason: self.overlap_reason(inference, changes[0].var, &value.into()),
            premises: self.stepper.prove(&conclusions).premises().to_vec(),
            conclusions,
            rules: vec![source, target],
        }
    }

    pub(super) fn overlap_reason(&self, inference: usize, loser: Var, lost: &Domain) -> String {
        let [source, target] = self.sides_of_overlap(inference, loser);
        let values = self.words.values(&shifted(lost, view(&self.groups[&target], loser).offset()), "and");
        format!("the {values} of {} must go in {}", self.words.constraint(source), self.words.constraint(target))
    }

    /// The house that confines a value, and the one that the loser of the value is in.
    fn sides_of_overlap(&self, inference: usize, loser: Var) -> [ConstraintId; 2] {
        let &[a, b] = self.inference(inference).constraints() else { unreachable!("an overlap is of two houses") };
        if has(&self.groups[&a], loser) { [b, a] } else { [a, b] }
    }
}

fn has(group: &AllDifferent<'_>, plain: Var) -> bool {
    group.vars().iter().any(|var| var.base() == plain)
}

/// A plain variable as a group has it.
pub(super) fn view(group: &AllDifferent<'_>, plain: Var) -> Var {
    group.vars().iter().copied().find(|var| var.base() == plain).unwrap_or(plain)
}
