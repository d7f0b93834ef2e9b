//! Random scopes: which variables, with what domains, seen through which views.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

use super::oracle::count_assignments;
use crate::{Domain, Model, Var};

/// Domains are trimmed until brute force has no more assignments than this to try.
const MOST_ASSIGNMENTS: u64 = 2000;

/// All domains of a case come from one palette, so that they overlap. The simplest are first.
const PALETTES: &[&[RangeInclusive<i32>]] = &[
    &[0..=2],
    &[0..=3],
    &[0..=3],
    &[0..=4],
    &[0..=4],
    &[0..=7],
    &[-1..=2],
    &[-3..=3],
    &[-6..=-2],
    &[0..=1, 62..=65, 128..=128],
    &[-65..=-63, -1..=1, 63..=64],
    &[-1..=65],
    &[i32::MAX - 3..=i32::MAX],
    &[i32::MIN..=i32::MIN + 3],
    &[i32::MIN..=i32::MIN + 1, -1..=2, i32::MAX - 1..=i32::MAX],
];

/// The offset of a view. Most variables are plain.
const OFFSETS: [i32; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 2, -3, 64, -1000];

/// The raw choices behind a case. Each is simpler the smaller it is, which is how proptest shrinks.
#[derive(Clone, Debug)]
pub(super) struct Recipe {
    positions: Vec<Position>,
    palette: usize,
    /// Whether to let a variable appear twice.
    repeats: bool,
    tape: Vec<u8>,
    seed: u8,
}

#[derive(Clone, Debug)]
struct Position {
    /// Values, each as a fraction of the palette.
    picks: Vec<u8>,
    takes_all: bool,
    /// Names an earlier position to repeat, if it is less than this one.
    repeat: usize,
    offset: usize,
}

pub(super) fn recipes(arity: RangeInclusive<usize>) -> impl Strategy<Value = Recipe> {
    let position = (vec(any::<u8>(), 1..=7), 0..4, 0..=*arity.end(), 0..OFFSETS.len())
        .prop_map(|(picks, all, repeat, offset)| Position { picks, takes_all: all == 3, repeat, offset });
    (vec(position, arity), 0..PALETTES.len(), 0..4, vec(any::<u8>(), 96), any::<u8>()).prop_map(
        |(positions, palette, repeats, tape, seed)| Recipe { positions, palette, repeats: repeats == 3, tape, seed },
    )
}

#[derive(Clone, Debug, Default)]
pub(super) struct Case {
    /// By variable.
    pub(super) domains: Vec<Domain>,
    /// By position: a variable, and the offset of its view.
    scope: Vec<(usize, i32)>,
    /// What the constraint's data is drawn from.
    pub(super) tape: Vec<u8>,
    pub(super) seed: u8,
}

impl Case {
    /// `allowed` gives the values that a position may take, where the constraint restricts them.
    pub(super) fn new(recipe: Recipe, allowed: impl Fn(usize, usize) -> Option<Domain>) -> Self {
        let mut case = Self { tape: recipe.tape, seed: recipe.seed, ..Self::default() };
        for (at, position) in recipe.positions.iter().enumerate() {
            let allowed = allowed(at, recipe.positions.len());
            let offset = OFFSETS[position.offset];
            let repeated = case.scope.get(position.repeat).filter(|_| recipe.repeats).and_then(|&(var, earlier)| {
                let view = (var, earlier + offset % 4);
                let values = moved(&case.domains[var], view.1)?;
                allowed.as_ref().is_none_or(|allowed| values.intersection(allowed) == values).then_some(view)
            });
            let view = repeated.unwrap_or_else(|| {
                let values = position.values(PALETTES[recipe.palette], allowed);
                let (domain, offset) = moved(&values, -offset).map_or((values, 0), |domain| (domain, offset));
                case.domains.push(domain);
                (case.domains.len() - 1, offset)
            });
            case.scope.push(view);
        }
        while count_assignments(&case.domains) > MOST_ASSIGNMENTS {
            let largest = case.domains.iter_mut().max_by_key(|domain| domain.size()).expect("there are some");
            *largest = largest.values().rev().skip(1).collect();
        }
        case
    }

    /// The case with one more variable, at the end of the scope.
    pub(super) fn with(&self, domain: Domain) -> Self {
        let scope = [&self.scope[..], &[(self.domains.len(), 0)]].concat();
        Self { domains: [&self.domains[..], &[domain]].concat(), scope, ..self.clone() }
    }

    /// The case less one value of one domain, or with one draw of its data made simpler.
    pub(super) fn simpler(&self) -> impl Iterator<Item = Self> + '_ {
        let open = self.domains.iter().enumerate().filter(|(_, domain)| domain.size() > 1);
        let narrower = open.flat_map(move |(var, domain)| {
            domain.values().rev().map(move |dropped| {
                let mut case = self.clone();
                case.domains[var] = domain.values().filter(|&value| value != dropped).collect();
                case
            })
        });
        let drawn = self.tape.iter().enumerate().filter(|(_, byte)| **byte > 0);
        let plainer = drawn.flat_map(move |(at, &byte)| {
            [0, byte / 2, byte.saturating_sub(16)].map(|less| {
                let mut case = self.clone();
                case.tape[at] = less;
                case
            })
        });
        // The data's draws go last to first, as most of the last are not used.
        narrower.chain(plainer.rev())
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.scope.len() > self.domains.len()
    }

    /// A model with the variables, and the scope.
    pub(super) fn declare(&self) -> (Model, Vec<Var>) {
        let mut model = Model::new();
        let vars: Vec<Var> = self.domains.iter().map(|domain| model.var(domain)).collect();
        (model, self.scope.iter().map(|&(var, offset)| vars[var] + offset).collect())
    }

    /// From values by variable to values by position.
    pub(super) fn values_seen(&self, values: &[i32]) -> Vec<i32> {
        self.scope.iter().map(|&(var, offset)| values[var] + offset).collect()
    }

    /// From domains by variable to domains by position.
    pub(super) fn domains_seen(&self, domains: &[Domain]) -> Vec<Domain> {
        self.scope.iter().map(|&(var, offset)| moved(&domains[var], offset).expect("views fit")).collect()
    }
}

impl Position {
    fn values(&self, palette: &[RangeInclusive<i32>], allowed: Option<Domain>) -> Domain {
        let palette = Domain::from_ranges(palette.iter().cloned());
        let pool = match allowed {
            None => palette,
            // Of a large set, the part in the palette, or failing that its two ends.
            Some(allowed) if allowed.size() > 100 => Some(allowed.intersection(&palette))
                .filter(|common| !common.is_empty())
                .unwrap_or_else(|| allowed.values().take(3).chain(allowed.values().rev().take(3)).collect()),
            Some(allowed) => allowed,
        };
        assert!(!pool.is_empty(), "`Check::within` must allow some value at every position");
        let values: Vec<i32> = pool.values().collect();
        let picked = self.picks.iter().map(|&pick| values[usize::from(pick) * values.len() / 256]);
        if self.takes_all { pool } else { picked.collect() }
    }
}

/// The domain with `distance` added to each value, if all then fit.
fn moved(domain: &Domain, distance: i32) -> Option<Domain> {
    let moved =
        |range: RangeInclusive<i32>| Some(range.start().checked_add(distance)?..=range.end().checked_add(distance)?);
    domain.ranges().map(moved).collect::<Option<Vec<_>>>().map(Domain::from_ranges)
}
