//! The pass that fuses overlapping all-different groups into one propagator on bitboards.

use std::sync::{Arc, OnceLock};

use super::bitboards::{BitLayout, Bitboards, Group};
use super::lockstep::Tables;
use crate::compile::{BitsetGroup, Compiler, Metadata, Pass, fits_a_word, shared_vars};
use crate::engine::Domain;

/// It must be the first pass.
#[derive(Default)]
pub(crate) struct Fusion {
    /// What it has made, if the model had groups to fuse.
    pub(crate) fused: Option<Fused>,
}

#[derive(Debug)]
pub(crate) struct Fused {
    pub(super) bitboards: Bitboards,
    groups: Vec<Group>,
    /// Made for the first search that needs them, on whichever thread.
    tables: OnceLock<Arc<Tables>>,
}

impl Pass for Fusion {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let all = compiler.groups.clone();
        let Some((numbers, base)) = worth_fusing(&all) else { return };
        let as_fused = |group: &BitsetGroup| Group {
            vars: group.vars.clone(),
            values: group.bits(base),
            reasoning: group.reasoning,
            is_chosen: group.is_chosen,
            overlaps: Vec::new(),
        };
        let mut groups: Vec<Group> = numbers.iter().map(|&number| as_fused(&all[number])).collect();
        for pair in compiler.overlaps.iter() {
            if let [Ok(a), Ok(b)] = pair.map(|number| numbers.binary_search(&number)) {
                groups[a].overlaps.push(b);
                groups[b].overlaps.push(a);
            }
        }
        let Some(layout) = BitLayout::new(&groups, base) else { return };
        let bitboards = Bitboards::new(layout, compiler.options.vectorize, &mut compiler.setup());
        let ids: Vec<_> = numbers.iter().map(|&number| all[number].id).collect();
        compiler.emit_for_all(&ids, bitboards.culprit, Box::new(bitboards.propagator()));
        self.fused = Some(Fused { bitboards, groups, tables: OnceLock::new() });
    }
}

/// The numbers of the groups to fuse, and their least value. A group that meets no other has nothing to gain. All the
/// values must lie within one word; first come, first served.
fn worth_fusing(groups: &[BitsetGroup]) -> Option<(Vec<usize>, i32)> {
    let shared = shared_vars(groups);
    let mut values = Domain::default();
    let mut numbers = Vec::new();
    for (number, group) in groups.iter().enumerate().filter(|(_, group)| group.meets(&shared)) {
        let widened = values.union(&group.values);
        if fits_a_word(&widened) {
            values = widened;
            numbers.push(number);
        }
    }
    Some((numbers, values.min()?))
}

impl Fused {
    /// Whether the fused propagator is the only one, and has every variable.
    pub(crate) fn is_whole_model(&self, metadata: &Metadata) -> bool {
        metadata.origins.len() == 1 && metadata.origins[0].scope.len() == metadata.vars.len()
    }

    pub(crate) fn suits_lockstep(&self, metadata: &Metadata) -> bool {
        self.is_whole_model(metadata) && Tables::suit(&self.groups, metadata.vars.len())
    }

    /// The model for lockstep, which it must [suit](Self::suits_lockstep).
    pub(crate) fn tables(&self, metadata: &Metadata) -> &Arc<Tables> {
        self.tables.get_or_init(|| Tables::new(&self.groups, self.bitboards.base(), metadata).into())
    }
}
