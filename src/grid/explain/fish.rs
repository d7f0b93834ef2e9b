//! X-wings and larger fish. If some rows have room for a value only in as many columns, they use up the value
//! in those columns. No propagator knows this, as it would cost search more than it saves.

use std::collections::HashMap;

use super::desk::Desk;
use super::moves::{Fact, Kind, Move};
use crate::{ConstraintId, Domain, Var};

/// In a 9x9 grid, a larger fish comes with a smaller one the other way round.
const LARGEST: usize = 4;
/// A set of houses is one word.
const MOST_IN_A_FAMILY: usize = 64;

/// Houses that share no variable, such as the rows.
#[derive(Default)]
struct Family {
    houses: Vec<ConstraintId>,
    /// The position of each variable's house.
    homes: HashMap<Var, usize>,
}

/// Houses that cross, as rows and columns do.
struct Lattice {
    covers: Vec<ConstraintId>,
    /// Each base house, with its variables and the position of the cover that each is in.
    bases: Vec<(ConstraintId, Vec<(Var, usize)>)>,
    values: Domain,
}

pub(super) struct Lattices(Vec<Lattice>);

impl Lattices {
    pub(super) fn new(desk: &Desk<'_>) -> Self {
        let mut families: Vec<Family> = Vec::new();
        for (&id, house) in desk.groups.iter().filter(|(_, group)| group.is_house() && group.vars().len() > 3) {
            // The houses of a family are posted together.
            let fits = |family: &Family| {
                family.houses.len() < MOST_IN_A_FAMILY && house.vars().iter().all(|var| !family.homes.contains_key(var))
            };
            if !families.last().is_some_and(fits) {
                families.push(Family::default());
            }
            let family = families.last_mut().expect("there is one");
            family.homes.extend(house.vars().iter().map(|&var| (var, family.houses.len())));
            family.houses.push(id);
        }
        families.retain(|family| family.houses.len() > 1);
        let pairs = families.iter().flat_map(|bases| families.iter().map(move |covers| (bases, covers)));
        Self(pairs.filter_map(|(bases, covers)| Lattice::new(desk, bases, covers)).collect())
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> {
        self.0.iter().flat_map(|lattice| &lattice.bases).flat_map(|(_, vars)| vars).map(|&(var, _)| var)
    }

    /// One of the smallest fish that remove something.
    pub(super) fn find(&self, desk: &Desk<'_>) -> Option<Move> {
        (2..=LARGEST).find_map(|size| {
            self.0.iter().find_map(|lattice| lattice.values.values().find_map(|value| lattice.find(desk, value, size)))
        })
    }
}

impl Lattice {
    fn new(desk: &Desk<'_>, bases: &Family, covers: &Family) -> Option<Self> {
        let crossing = |&id: &ConstraintId| {
            let vars = desk.groups[&id].vars().iter().map(|&var| Some((var, *covers.homes.get(&var)?)));
            let vars: Vec<(Var, usize)> = vars.collect::<Option<_>>()?;
            let met = vars.iter().fold(0_u64, |met, &(_, cover)| met | 1 << cover);
            (met.count_ones() as usize == vars.len()).then_some((id, vars))
        };
        let bases: Vec<_> = bases.houses.iter().filter_map(crossing).collect();
        let values = bases.iter().map(|(id, _)| desk.groups[id].values().clone()).reduce(|a, b| a.intersection(&b))?;
        Some(Self { covers: covers.houses.clone(), bases, values })
    }

    fn find(&self, desk: &Desk<'_>, value: i32, size: usize) -> Option<Move> {
        let room = |vars: &[(Var, usize)]| {
            let places = vars.iter().filter(|&&(var, _)| desk.stepper.contains(var, value));
            places.fold(0_u64, |room, &(_, cover)| room | 1 << cover)
        };
        let mut narrow: Vec<(usize, u64)> = self.bases.iter().map(|(_, vars)| room(vars)).enumerate().collect();
        narrow.retain(|(_, room)| (2..=size).contains(&(room.count_ones() as usize)));
        choose(&narrow, size, &mut Vec::new(), 0, &|bases, covers| self.fish(desk, value, bases, covers))
    }

    fn fish(&self, desk: &Desk<'_>, value: i32, bases: &[usize], covers: u64) -> Option<Move> {
        let is_cover = |cover: usize| covers >> cover & 1 == 1;
        let members = || bases.iter().flat_map(|&base| &self.bases[base].1);
        let lacks = |var: Var| (var, Domain::from(value).complement());
        let covers: Vec<ConstraintId> =
            (0..self.covers.len()).filter(|&cover| is_cover(cover)).map(|cover| self.covers[cover]).collect();
        let is_loser = |var: &Var| desk.stepper.contains(*var, value) && members().all(|member| member.0 != *var);
        let conclusions: Vec<Fact> =
            covers.iter().flat_map(|id| desk.groups[id].vars()).copied().filter(is_loser).map(lacks).collect();
        let value = desk.words.value_of(conclusions.first()?.0, value);
        let bases: Vec<ConstraintId> = bases.iter().map(|&base| self.bases[base].0).collect();
        let names = |ids: &[ConstraintId]| desk.words.constraints(ids.iter().copied());
        Some(Move {
            kind: Kind::Fish(bases.len()),
            conclusions,
            premises: members().filter(|member| !is_cover(member.1)).map(|member| lacks(member.0)).collect(),
            reason: format!("the {value}s of {} must go in {}", names(&bases), names(&covers)),
            rules: [bases, covers].concat(),
        })
    }
}

/// Adds bases to those chosen until there are `size`, with room in no more covers than that.
fn choose(
    bases: &[(usize, u64)],
    size: usize,
    chosen: &mut Vec<usize>,
    covers: u64,
    fish: &impl Fn(&[usize], u64) -> Option<Move>,
) -> Option<Move> {
    if covers.count_ones() as usize > size {
        return None;
    } else if chosen.len() == size {
        return fish(chosen, covers);
    }
    bases.iter().enumerate().find_map(|(position, &(base, room))| {
        chosen.push(base);
        let found = choose(&bases[position + 1..], size, chosen, covers | room, fish);
        chosen.pop();
        found
    })
}
