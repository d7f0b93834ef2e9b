//! A model as lockstep sees it: lists of variables, and nodes that are rows of shorts.
//!
//! The variables that two houses share are an *intersection*. A *partition* divides a house into intersections, and what they
//! leave over counts as one more. A house whose overlaps cross each other has several partitions.
//!
//! ```text
//!   a b c | d e f | g h i        one partition of a house, into three intersections
//!   j k l
//!   m n o                        {a b c} is also in a partition of the house {a b c j k l m n o}
//! ```

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::lists::Lists;
use crate::compile::{Metadata, Reasoning};
use crate::engine::{Comparison, Domain, Literal, shift};
use crate::search::Parameters;
use crate::simd::bitboards::Group;
use crate::simd::vector::{Cpu, SHORTS};

/// The values that a short has bits for, and so the most variables in a group.
pub(super) const MOST_VALUES: usize = u16::BITS as usize;

/// The vectors of more variables would not stay in the CPU's nearest cache.
const MOST_VARS: usize = 1024;

/// One node or several, end to end. Each has a short for each variable, then one for its depth, then zeros up to a
/// multiple of sixteen.
pub(crate) type Nodes = Vec<[u16; SHORTS]>;

#[derive(Debug)]
pub(crate) struct Tables {
    pub(super) cpu: Cpu,
    /// The value of a short's lowest bit.
    base: i32,
    /// The node of the model's own domains.
    root: Nodes,
    pub(super) groups: Lists,
    /// By group: the values that must appear in it, which are none unless it is a house.
    pub(super) needed: Vec<u16>,
    pub(super) intersections: Lists,
    /// Lists of intersections.
    pub(super) partitions: Lists,
    /// By variable.
    pub(super) peers: Vec<Vec<u32>>,
}

impl Tables {
    /// Whether lockstep can search a model that is these groups alone. It reasons in its own way, so no strength may
    /// have been chosen.
    pub(crate) fn suit(groups: &[Group], vars: usize) -> bool {
        vars <= MOST_VARS && groups.iter().all(|group| !group.is_chosen && group.values >> MOST_VALUES == 0)
    }

    /// The tables of groups that [suit](Self::suit), whose values are bits from `base`.
    pub(crate) fn new(groups: &[Group], base: i32, Metadata { model, options, .. }: &Metadata) -> Self {
        let vars = model.vars.len();
        let members: Vec<Vec<u32>> =
            groups.iter().map(|group| group.vars.iter().map(|var| var.index() as u32).collect()).collect();
        let needed = |group: &Group| if group.reasoning == Reasoning::NakedSingles { 0 } else { group.values as u16 };
        let (intersections, partitions) = intersections_and_partitions(groups, &members);
        Self {
            cpu: Cpu::detect(options.vectorize),
            base,
            root: node(model.domains.iter().map(|domain| bits_of(domain, base)).collect(), 0),
            groups: Lists::new(&members),
            needed: groups.iter().map(needed).collect(),
            intersections: Lists::new(&intersections),
            partitions: Lists::new(&partitions),
            peers: peers(&members, vars),
        }
    }

    /// The number of variables, which is also where a node has its depth.
    pub(crate) fn vars(&self) -> usize {
        self.peers.len()
    }

    pub(crate) fn node_length(&self) -> usize {
        self.root.len()
    }

    /// Makes `node` the root of a search with these assumptions.
    pub(crate) fn write_root(&self, parameters: &Parameters, node: &mut Nodes) {
        node.clone_from(&self.root);
        let node = node.as_flattened_mut();
        for &literal in &parameters.assumed {
            node[literal.var().index()] &= self.bits_where(literal);
        }
        for (var, values) in &parameters.assumed_sets {
            node[var.index()] &= bits_of(values, self.base);
        }
    }

    /// The node at this depth that has these domains, as bits from the base, but for what `literal` rules out.
    pub(crate) fn node(&self, domains: &[u64], literal: Literal, depth: usize) -> Nodes {
        let mut domains: Vec<u16> = domains.iter().map(|&bits| bits as u16).collect();
        domains[literal.var().index()] &= self.bits_where(literal);
        node(domains, depth)
    }

    /// The value of each variable in a solved node.
    pub(crate) fn values(&self, node: &[[u16; SHORTS]]) -> Vec<i32> {
        // A power of two has its position as its exponent, and any CPU converts several numbers at once.
        let position = |bit: u16| (f32::from(bit).to_bits() >> (f32::MANTISSA_DIGITS - 1)) as i32 - (f32::MAX_EXP - 1);
        node.as_flattened()[..self.vars()].iter().map(|&bit| self.base + position(bit)).collect()
    }

    #[inline]
    fn bits_where(&self, literal: Literal) -> u16 {
        let value = literal.var().to_base(literal.value());
        let only = shift(1, value.saturating_sub(self.base.into())) as u16;
        match literal.comparison() {
            Comparison::Equal => only,
            Comparison::NotEqual => !only,
            Comparison::AtMost | Comparison::GreaterThan => unreachable!("no assumption or guess is a bound"),
        }
    }
}

fn node(mut domains: Vec<u16>, depth: usize) -> Nodes {
    domains.push(depth as u16);
    domains.resize(domains.len().next_multiple_of(SHORTS), 0);
    domains.as_chunks().0.to_vec()
}

/// The bits of the values that are less than `value`.
#[inline]
fn bits_below(value: i64, base: i32) -> u16 {
    let count = value.saturating_sub(base.into()).clamp(0, MOST_VALUES as i64);
    ((1_u32 << count) - 1) as u16
}

fn bits_of(values: &Domain, base: i32) -> u16 {
    let ranges = values.ranges().map(|range| (i64::from(*range.start()), i64::from(*range.end())));
    ranges.fold(0, |bits, (min, max)| bits | bits_below(max + 1, base) & !bits_below(min, base))
}

fn peers(groups: &[Vec<u32>], vars: usize) -> Vec<Vec<u32>> {
    let mut sets = vec![FixedBitSet::with_capacity(vars); vars];
    for group in groups {
        for &var in group {
            sets[var as usize].extend(group.iter().filter(|&&peer| peer != var).map(|&peer| peer as usize));
        }
    }
    sets.iter().map(|set| set.ones().map(|peer| peer as u32).collect()).collect()
}

fn intersections_and_partitions(groups: &[Group], members: &[Vec<u32>]) -> (Vec<Vec<u32>>, Vec<Vec<u32>>) {
    let mut intersections = Vec::new();
    let mut numbers = HashMap::new();
    let mut partitions = Vec::new();
    for (group, house) in groups.iter().zip(members) {
        for partition in partitions_of(house, group.overlaps.iter().map(|&other| &members[other][..])) {
            let number = |mut intersection: Vec<u32>| {
                intersection.sort_unstable();
                *numbers.entry(intersection).or_insert_with_key(|intersection| {
                    intersections.push(intersection.clone());
                    intersections.len() as u32 - 1
                })
            };
            partitions.push(partition.into_iter().map(number).collect());
        }
    }
    (intersections, partitions)
}

/// Puts each overlap of a house into the first partition that has room for it.
fn partitions_of<'a>(house: &[u32], others: impl Iterator<Item = &'a [u32]>) -> Vec<Vec<Vec<u32>>> {
    // Each is some intersections, and what they leave over.
    let mut partitions: Vec<(Vec<Vec<u32>>, Vec<u32>)> = Vec::new();
    for other in others {
        let intersection: Vec<u32> = house.iter().copied().filter(|var| other.contains(var)).collect();
        let place = partitions
            .iter()
            .position(|(_, rest)| intersection.iter().all(|var| rest.contains(var)))
            .unwrap_or_else(|| {
                partitions.push((Vec::new(), house.to_vec()));
                partitions.len() - 1
            });
        let (intersections, rest) = &mut partitions[place];
        rest.retain(|var| !intersection.contains(var));
        intersections.push(intersection);
    }
    let completed = |(mut intersections, rest): (Vec<Vec<u32>>, Vec<u32>)| {
        if !rest.is_empty() {
            intersections.push(rest);
        }
        intersections
    };
    partitions.into_iter().map(completed).collect()
}
