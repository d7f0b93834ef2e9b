//! The fixed part of the bitboards: where each variable's bits lie, and the masks made from that.

use fixedbitset::FixedBitSet;

use crate::compile::Reasoning;
use crate::engine::{Var, ones};
use crate::simd::vector::{Chunk, Vector};

/// Each decision saves two chunks for each chunk of each board. Groups are not fused if that
/// could take more memory than this, with a decision for every variable.
const MOST_BYTES_SAVED: usize = 300 << 20;

/// An all-different group of distinct plain variables.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) vars: Vec<Var>,
    /// The values that its variables may take, as bits from the base.
    pub(crate) values: u64,
    pub(crate) reasoning: Reasoning,
    /// Whether that was asked for, so that nothing may add to it.
    pub(crate) is_chosen: bool,
    /// The other houses that it is to be compared with: no more than it has variables.
    pub(crate) overlaps: Vec<usize>,
}

/// Variables are numbered here by their position in `vars`, and called *members*. A *mask* is as
/// long as a board; a table of masks is laid end to end.
#[derive(Debug, Default)]
pub(crate) struct BitLayout {
    /// Ascending.
    pub(crate) vars: Vec<Var>,
    /// The value of the first board, the number of boards, and the chunks in each.
    pub(super) base: i32,
    pub(super) values: usize,
    pub(super) chunks: usize,
    pub(super) lane_width: usize,
    /// The lowest bit of each lane of a word.
    pub(super) lane_starts: u64,
    /// By bit: the member that it is a copy of, and the group to blame if it is wiped out.
    members: Vec<u32>,
    pub(super) groups: Vec<u32>,
    /// By member: its first copy. As a mask: all first copies, and all copies.
    pub(super) first_copy_bits: Vec<u32>,
    pub(super) first_copies: Vec<Chunk>,
    pub(super) used: Vec<Chunk>,
    pub(super) first_copy_word_count: usize,
    /// By member: its own copies, and those of its peers.
    pub(super) copies: Vec<Chunk>,
    pub(super) peers: Vec<Chunk>,
    /// By value: the lanes that need not hold it.
    pub(super) idle: Vec<Chunk>,
    /// Layer `k` has, in each lane, what lies outside that house's `k`th overlap.
    pub(super) outside_overlaps: Vec<Chunk>,
    /// By bit, a lane's last bits standing for its overlaps: which of `leftovers` then loses the value.
    pub(super) overlap_at: Vec<u32>,
    pub(super) leftovers: Vec<Chunk>,
}

/// The members in a lane, and the house that they make, if any.
struct Lane {
    members: Vec<usize>,
    house: Option<usize>,
}

impl BitLayout {
    /// Lays out the groups, unless their own propagators would serve better.
    pub(crate) fn new(groups: &[Group], base: i32) -> Option<Self> {
        let mut vars: Vec<Var> = groups.iter().flat_map(|group| group.vars.iter().copied()).collect();
        vars.sort_unstable();
        vars.dedup();
        let member = |var| vars.binary_search(var).expect("it was collected");
        let members: Vec<Vec<usize>> = groups.iter().map(|group| group.vars.iter().map(member).collect()).collect();

        let houses = (0..groups.len()).filter(|&group| groups[group].reasoning > Reasoning::NakedSingles);
        let lane_width = houses.clone().map(|house| members[house].len()).max().unwrap_or(64).max(2);
        let lanes = arrange(houses, &members, vars.len(), lane_width);
        let chunks = lanes.len().div_ceil(64 / lane_width * 4);
        let values = groups.iter().fold(0, |values, group| values | group.values).checked_ilog2()? as usize + 1;
        // A pass costs by the chunk, where a group's own propagator costs by the peer.
        let peers: usize = members.iter().map(|group| group.len() * (group.len() - 1)).sum();
        let bytes_saved = (2 * size_of::<Chunk>() * chunks * values).saturating_mul(vars.len());
        if bytes_saved > MOST_BYTES_SAVED || peers < 2 * chunks * vars.len() {
            return None;
        }

        let lane_starts = (0..64 / lane_width).map(|lane| 1 << (lane * lane_width)).sum();
        let mut layout = Self { vars, base, values, chunks, lane_width, lane_starts, ..Self::default() };
        layout.place_members(&lanes, &members);
        layout.link_peers(&members);
        layout.mark_idle_lanes(&lanes, groups);
        layout.link_overlaps(&lanes, groups, &members);
        Some(layout)
    }

    #[inline(always)]
    pub(super) fn member_at(&self, bit: usize) -> usize {
        self.members[bit] as usize
    }

    /// The leading words of the mask of first copies, which hold them all.
    #[inline(always)]
    pub(super) fn first_copy_words(&self) -> impl Iterator<Item = u64> {
        self.first_copies.iter().flat_map(|chunk| chunk.0).take(self.first_copy_word_count)
    }

    fn masks(&self, count: usize, word: u64) -> Vec<Chunk> {
        vec![Chunk::splat(word); count * self.chunks]
    }

    fn first_bit(&self, lane: usize) -> usize {
        let lanes_in_word = 64 / self.lane_width;
        lane / lanes_in_word * 64 + lane % lanes_in_word * self.lane_width
    }

    fn place_members(&mut self, lanes: &[Lane], groups: &[Vec<usize>]) {
        let mut some_group = vec![0; self.vars.len()];
        for (group, members) in groups.iter().enumerate() {
            members.iter().for_each(|&member| some_group[member] = group);
        }
        self.members = vec![0; self.chunks * 256];
        self.groups = self.members.clone();
        self.first_copy_bits = vec![u32::MAX; self.vars.len()];
        (self.first_copies, self.used) = (self.masks(1, 0), self.masks(1, 0));
        self.copies = self.masks(self.vars.len(), 0);
        for (number, lane) in lanes.iter().enumerate() {
            for (bit, &member) in (self.first_bit(number)..).zip(&lane.members) {
                self.members[bit] = member as u32;
                self.groups[bit] = lane.house.unwrap_or(some_group[member]) as u32;
                flip(&mut self.used, bit);
                flip(&mut self.copies[member * self.chunks..], bit);
                if self.first_copy_bits[member] == u32::MAX {
                    self.first_copy_bits[member] = bit as u32;
                    self.first_copy_word_count = bit / 64 + 1;
                    flip(&mut self.first_copies, bit);
                }
            }
        }
    }

    /// The copies of all these members.
    fn mask_of(&self, members: impl IntoIterator<Item = usize>) -> Vec<Chunk> {
        let mut mask = self.masks(1, 0);
        for member in members {
            let copies = &self.copies[member * self.chunks..];
            for (chunk, &copies) in mask.iter_mut().zip(copies) {
                *chunk = chunk.or(copies);
            }
        }
        mask
    }

    fn link_peers(&mut self, groups: &[Vec<usize>]) {
        self.peers = self.masks(self.vars.len(), 0);
        for members in groups {
            let mask = self.mask_of(members.iter().copied());
            for member in members {
                for (at, chunk) in (member * self.chunks..).zip(&mask) {
                    self.peers[at] = self.peers[at].or(chunk.without(self.copies[at]));
                }
            }
        }
    }

    fn mark_idle_lanes(&mut self, lanes: &[Lane], groups: &[Group]) {
        self.idle = self.masks(self.values, !0 >> (64 % self.lane_width));
        for (number, lane) in lanes.iter().enumerate() {
            let first = self.first_bit(number);
            for value in lane.house.into_iter().flat_map(|house| ones(groups[house].values)) {
                let word = &mut self.idle[value * self.chunks + first / 256].0[first / 64 % 4];
                *word &= !(!0 >> (64 - self.lane_width) << (first % 64));
            }
        }
    }

    fn link_overlaps(&mut self, lanes: &[Lane], groups: &[Group], members: &[Vec<usize>]) {
        let sets: Vec<FixedBitSet> = members.iter().map(|members| members.iter().copied().collect()).collect();
        let overlaps_of = |lane: &Lane| {
            let Some(house) = lane.house else { return Vec::new() };
            let others = groups[house].overlaps.iter().map(|&other| &sets[other]);
            others.map(|other| (other, self.mask_of(other.difference(&sets[house])))).collect()
        };
        let overlaps: Vec<_> = lanes.iter().map(overlaps_of).collect();

        let layers = overlaps.iter().map(Vec::len).max().unwrap_or(0);
        self.outside_overlaps = self.masks(layers, !0);
        self.overlap_at = vec![0; self.chunks * 256];
        for (number, (lane, overlaps)) in lanes.iter().zip(overlaps).enumerate() {
            let first = self.first_bit(number);
            for (layer, (other, leftover)) in overlaps.into_iter().enumerate() {
                for (bit, _) in (first..).zip(&lane.members).filter(|(_, member)| other.contains(**member)) {
                    flip(&mut self.outside_overlaps[layer * self.chunks..], bit);
                }
                self.overlap_at[first + self.lane_width - layers + layer] = (self.leftovers.len() / self.chunks) as u32;
                self.leftovers.extend(leftover);
            }
        }
    }
}

/// Orders the lanes so that the first copies come early: disjoint houses, then spare lanes, then the rest.
fn arrange(houses: impl Iterator<Item = usize>, groups: &[Vec<usize>], members: usize, width: usize) -> Vec<Lane> {
    let mut covered = FixedBitSet::with_capacity(members);
    let mut homeless = FixedBitSet::with_capacity(members);
    homeless.insert_range(..);
    let (mut lanes, mut later) = (Vec::new(), Vec::new());
    for house in houses {
        let lane = Lane { members: groups[house].clone(), house: Some(house) };
        lane.members.iter().for_each(|&member| homeless.remove(member));
        if lane.members.iter().any(|&member| covered.contains(member)) {
            later.push(lane);
        } else {
            covered.extend(lane.members.iter().copied());
            lanes.push(lane);
        }
    }
    let homeless: Vec<usize> = homeless.ones().collect();
    lanes.extend(homeless.chunks(width).map(|members| Lane { members: members.to_vec(), house: None }));
    lanes.extend(later);
    lanes
}

fn flip(mask: &mut [Chunk], bit: usize) {
    mask[bit / 256].0[bit / 64 % 4] ^= 1 << (bit % 64);
}
