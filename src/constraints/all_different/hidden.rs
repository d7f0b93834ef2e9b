//! Hidden singles: with as many values as variables, every value must be taken.

use super::hall::explain_shortage;
use super::matching::Matching;
use crate::engine::{Conflict, Propagator, Reason, Store, Var};
use crate::model::kinds;

/// Runs beside the propagator of fixed values. A variable that may take the exempt value needs
/// none of the others, so it is left out.
#[derive(Clone)]
pub(super) struct HiddenSingles {
    vars: Vec<Var>,
    exempt: Option<i32>,
    /// Scratch: the variables that count, and the values they have left, in ascending windows of 64.
    needy: Vec<Var>,
    windows: Vec<Window>,
}

#[derive(Clone)]
struct Window {
    base: i32,
    /// The values from `base` up that have a place.
    present: u64,
    /// Those that are no hidden single, since they have two places, or are taken.
    settled: u64,
}

impl HiddenSingles {
    pub(super) fn new(vars: &[Var], exempt: Option<i32>) -> Self {
        Self { vars: vars.to_vec(), exempt, needy: vars.to_vec(), windows: Vec::new() }
    }

    /// Fills the windows and counts the values. Gives up as soon as nothing can follow: when the values outnumber the
    /// variables, or as many are settled as there are variables. So a loose group has few of its open domains read.
    fn count_values(&mut self, store: &Store) -> Option<usize> {
        self.windows.clear();
        let origin = self.needy.iter().map(|&var| store.min(var)).min()?;
        let (mut present, mut settled) = (0, 0);
        for is_fixed in [true, false] {
            for &var in self.needy.iter().filter(|&&var| store.is_fixed(var) == is_fixed) {
                let mut next = Some(store.min(var));
                while let Some(value) = next {
                    let window = window_at(&mut self.windows, value - (value.abs_diff(origin) % 64) as i32);
                    let bits = store.bits(var, window.base);
                    settled += add(&mut window.settled, if is_fixed { bits } else { bits & window.present });
                    present += add(&mut window.present, bits);
                    if present > self.needy.len() || settled == self.needy.len() {
                        return None;
                    }
                    let beyond = i64::from(window.base) + 64;
                    next = if beyond > store.max(var).into() { None } else { store.value_from(var, beyond) };
                }
            }
        }
        Some(present)
    }
}

fn window_at(windows: &mut Vec<Window>, base: i32) -> &mut Window {
    let position = windows.binary_search_by_key(&base, |window| window.base).unwrap_or_else(|position| {
        windows.insert(position, Window { base, present: 0, settled: 0 });
        position
    });
    &mut windows[position]
}

/// Adds the bits to the set, and counts those that are new.
fn add(set: &mut u64, bits: u64) -> usize {
    let new = bits & !*set;
    *set |= bits;
    new.count_ones() as usize
}

impl Propagator for HiddenSingles {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if let Some(exempt) = self.exempt {
            self.needy.clear();
            self.needy.extend(self.vars.iter().filter(|&&var| !store.contains(var, exempt)));
        }
        let Some(values) = self.count_values(store) else { return Ok(()) };
        if values < self.needy.len() {
            return store.fail();
        }
        let singles = self.windows.iter().map(|window| (window.base, window.present & !window.settled));
        for (base, lonely) in singles.filter(|&(_, lonely)| lonely != 0) {
            for &var in &self.needy {
                let owned = store.bits(var, base) & lonely;
                if owned != 0 {
                    // If it owns a second value, the next run finds too few values, and fails.
                    store.assign(var, base + owned.trailing_zeros() as i32)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.exempt.is_none() && explain_shortage(reason, &self.vars)
            || Matching::new(&self.vars, self.exempt).explain(reason)
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
