//! Which variables must differ.

use smallvec::SmallVec;

use super::equation::{Equation, Group};
use crate::constraints::distinct_sum::{Addend, DistinctSum};
use crate::engine::{Var, ones};
use crate::model::{Combination, Model, Term};

/// A variable's further groups are ignored, so that a hub cannot make the pass quadratic.
const MOST_GROUPS: usize = 32;

/// A group's further members are not searched for neighbours.
const MOST_MEMBERS: usize = 64;

/// The peer graph, held as cliques.
pub(super) struct Peers<'a> {
    model: &'a Model,
    /// Plain variables that all differ: those of one group that have the same offset.
    cliques: Vec<Vec<Var>>,
    /// By variable.
    cliques_of: Vec<SmallVec<[u32; 4]>>,
    /// Scratch, by clique and by variable: the terms that it holds, or differs from.
    held: Vec<u64>,
    rivals: Vec<u64>,
}

impl<'a> Peers<'a> {
    pub(super) fn new(model: &'a Model, groups: &[Group<'_>]) -> Self {
        let mut cliques = Vec::new();
        let mut cliques_of = vec![SmallVec::new(); model.vars.len()];
        for (_, group) in groups {
            let mut vars = group.vars().to_vec();
            vars.sort_by_key(|var| var.offset());
            for alike in vars.chunk_by(|a, b| a.offset() == b.offset()).filter(|alike| alike.len() > 1) {
                for var in alike {
                    let own = &mut cliques_of[var.index()];
                    if own.len() < MOST_GROUPS {
                        own.push(cliques.len() as u32);
                    }
                }
                cliques.push(alike.iter().map(|var| var.base()).collect());
            }
        }
        Self { model, held: vec![0; cliques.len()], rivals: vec![0; model.vars.len()], cliques, cliques_of }
    }

    /// Whether one clique holds all the terms.
    pub(super) fn all_differ(&self, equation: &Equation) -> bool {
        let mut lists = equation.terms.iter().map(|term| &self.cliques_of[term.var.index()]);
        lists.next().is_some_and(|first| first.iter().any(|clique| lists.clone().all(|list| list.contains(clique))))
    }

    /// The propagator of an equation, unless it has no values or they are too far apart.
    pub(super) fn distinct_sum(&mut self, equation: &Equation) -> Option<DistinctSum> {
        let domains = equation.terms.iter().map(|term| &self.model.domains[term.var.index()]);
        let base = domains.clone().filter_map(|domain| domain.min()).min()?;
        if domains.filter_map(|domain| domain.max()).any(|max| max.abs_diff(base) >= 64) {
            return None;
        }
        let (terms, neighbours) = self.addends_and_neighbours(&equation.terms);
        Some(DistinctSum::new(terms, equation.total, base, neighbours))
    }

    pub(super) fn combination(&mut self, combination: &Combination) -> DistinctSum {
        let terms: Vec<Term> = combination.vars.iter().map(|&var| Term { coefficient: 1, var }).collect();
        let (terms, neighbours) = self.addends_and_neighbours(&terms);
        DistinctSum::of_combination_among(combination, terms, neighbours)
    }

    fn addends_and_neighbours(&mut self, terms: &[Term]) -> (Vec<Addend>, Vec<Var>) {
        let mut touched = Vec::new();
        for (position, term) in terms.iter().enumerate() {
            for &clique in &self.cliques_of[term.var.index()] {
                if self.held[clique as usize] == 0 {
                    touched.push(clique as usize);
                }
                self.held[clique as usize] |= 1 << position;
            }
        }
        let addend = |(position, term): (usize, &Term)| {
            let cliques = self.cliques_of[term.var.index()].iter();
            let differs = cliques.fold(0, |differs, &clique| differs | self.held[clique as usize]) & !(1 << position);
            Addend { var: term.var, negative: term.coefficient < 0, differs, peers: 0 }
        };
        let mut terms: Vec<Addend> = terms.iter().enumerate().map(addend).collect();
        let neighbours = self.link_neighbours(&touched, &mut terms);
        (terms, neighbours)
    }

    /// Lists the other variables that differ from several terms, tells each term which are its
    /// peers, and clears the scratch. `touched` has the cliques that hold a term.
    fn link_neighbours(&mut self, touched: &[usize], terms: &mut [Addend]) -> Vec<Var> {
        let mut met = Vec::new();
        for &clique in touched {
            let held = std::mem::take(&mut self.held[clique]);
            for &var in self.cliques[clique].iter().take(MOST_MEMBERS) {
                if self.rivals[var.index()] == 0 {
                    met.push(var);
                }
                self.rivals[var.index()] |= held;
            }
        }
        let mut neighbours = Vec::new();
        for var in met {
            let rivals = std::mem::take(&mut self.rivals[var.index()]);
            // A needed value with one place is assigned there, and the groups do the rest.
            if !rivals.is_power_of_two() && neighbours.len() < 64 && terms.iter().all(|term| term.var != var) {
                ones(rivals).for_each(|term| terms[term].peers |= 1 << neighbours.len());
                neighbours.push(var);
            }
        }
        neighbours
    }
}
