//! Aliases, `bool2int` and `y = x + c`, as classes of variables that differ by constants.

use crate::Domain;
use crate::flatzinc::program::{Id, Linear, Program, Relation, Rule, Test};

/// By variable: the root of its class, and what must be added to the root's value.
///
/// A root's domain holds only values that every member allows, so no view can leave `i32`.
/// The domains of the other members are out of date.
pub(in crate::flatzinc) struct Views(Vec<(Id, i64)>);

impl Views {
    /// Finds the classes, drops the equations that they stand for, and rewrites sums over roots.
    pub(in crate::flatzinc) fn recover(program: &mut Program) -> Self {
        let mut views = Self(program.ids().map(|id| (id, 0)).collect());
        let mut constraints = std::mem::take(&mut program.constraints);
        constraints.retain(|constraint| match &constraint.rule {
            Rule::Holds(Test::Linear(linear)) if linear.relation == Relation::Equal => !views.absorb(linear, program),
            _ => true,
        });
        program.ids().for_each(|id| views.compress(id));
        for constraint in &mut constraints {
            if let Rule::Holds(Test::Linear(linear)) | Rule::Iff(_, Test::Linear(linear)) = &mut constraint.rule
                && let Some(simpler) = views.over_roots(linear, program)
            {
                *linear = simpler;
            }
        }
        program.constraints = constraints;
        views
    }

    pub(in crate::flatzinc) fn get(&self, id: Id) -> (Id, i64) {
        self.0[id]
    }

    pub(in crate::flatzinc) fn root(&self, id: Id) -> Id {
        self.0[id].0
    }

    /// The value of a variable that has only one.
    fn value(&self, id: Id, program: &Program) -> Option<i64> {
        let (root, offset) = self.0[id];
        Some(offset + i64::from(program.domain(root).value()?))
    }

    /// Points the variable, and all on its way, straight at the root.
    fn compress(&mut self, mut id: Id) {
        let (mut root, mut distance) = (id, 0);
        while self.0[root].0 != root {
            distance += self.0[root].1;
            root = self.0[root].0;
        }
        while id != root {
            let (parent, step) = std::mem::replace(&mut self.0[id], (root, distance));
            id = parent;
            distance -= step;
        }
    }

    /// Tells whether the classes and the domains now say all that the equation does.
    /// One that cannot hold is left for the engine to refute.
    fn absorb(&mut self, equation: &Linear, program: &mut Program) -> bool {
        equation.terms.iter().for_each(|&(_, id)| self.compress(id));
        let Some(Linear { terms, bound, .. }) = self.over_roots(equation, program) else { return false };
        // The root is `older`, and `newer = older + distance` if there is another.
        let (older, newer, allowed) = match terms[..] {
            [] => return bound == 0,
            [(factor @ (1 | -1), id)] => {
                (id, None, bound.checked_mul(factor).and_then(|value| i32::try_from(value).ok()).map(Domain::from))
            }
            [(first, older), (factor, newer)] if first == -factor && bound.checked_rem(factor) == Some(0) => {
                let distance = bound / factor;
                (older, Some((newer, distance)), Some(lowered(program.domain(newer), distance)))
            }
            _ => return false,
        };
        let common = program.domain(older).intersection(&allowed.unwrap_or_default());
        if common.is_empty() {
            return false;
        }
        program.variables[older].domain = common;
        if let Some((newer, distance)) = newer {
            self.0[newer] = (older, distance);
        }
        true
    }

    /// The same comparison over open roots, ascending and each once, unless its numbers outgrow `i64`.
    fn over_roots(&self, linear: &Linear, program: &Program) -> Option<Linear> {
        let mut open = Vec::with_capacity(linear.terms.len());
        let mut bound = i128::from(linear.bound);
        for &(factor, id) in &linear.terms {
            let ((root, offset), value) = (self.get(id), self.value(id, program));
            bound -= i128::from(factor) * i128::from(value.unwrap_or(offset));
            if value.is_none() {
                open.push((factor, root));
            }
        }
        open.sort_by_key(|&(_, root)| root);
        let mut terms = Vec::with_capacity(open.len());
        for like in open.chunk_by(|a, b| a.1 == b.1) {
            let factor = like.iter().try_fold(0_i64, |sum, term| sum.checked_add(term.0))?;
            if factor.checked_neg()? != 0 {
                terms.push((factor, like[0].1));
            }
        }
        Some(Linear { terms, relation: linear.relation, bound: bound.try_into().ok()? })
    }
}

/// The set with `distance` taken from each value, less what then leaves `i32`.
fn lowered(domain: &Domain, distance: i64) -> Domain {
    let moved = |value: i32| i64::from(value).saturating_sub(distance);
    Domain::from_ranges(domain.ranges().filter_map(|run| {
        let low = moved(*run.start()).max(i32::MIN.into()).try_into().ok()?;
        Some(low..=moved(*run.end()).min(i32::MAX.into()).try_into().ok()?)
    }))
}
