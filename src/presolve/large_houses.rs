//! Large houses that overlap get domain consistency, by Régin's matching algorithm.

use crate::compile::{BitsetGroup, Compiler, Pass, Reasoning, shared_vars};
use crate::constraints::all_different;
use crate::model::Strength;

/// In overlapping houses larger than this, matching saves more search than it costs.
const LARGEST_PLAIN_HOUSE: usize = 16;

pub(crate) struct LargeHouses;

impl Pass for LargeHouses {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let groups = compiler.groups.clone();
        let is_large_house = |group: &&BitsetGroup| {
            group.reasoning == Reasoning::LockedCandidates && group.vars.len() > LARGEST_PLAIN_HOUSE
        };
        let houses = groups.iter().filter(is_large_house);
        let shared = shared_vars(houses.clone());
        for house in houses.filter(|house| house.meets(&shared)) {
            compiler.emit(house.id, all_different::stronger(&house.vars, None, Strength::Domain));
        }
    }
}
