//! Hidden singles: with as many values as variables, every value must be taken.

use super::hall::{explain_set, explain_shortage};
use crate::engine::{Conflict, Propagator, Reason, Store, Var};
use crate::model::kinds;

/// Runs beside [`Singleton`](super::Singleton). A variable that may take the exempt value needs
/// none of the others, so it is left out.
#[derive(Clone)]
pub(super) struct HiddenSingles {
    vars: Vec<Var>,
    exempt: Option<i32>,
    /// Scratch: the variables that count, and the values they have left, 64 to a window.
    needy: Vec<Var>,
    windows: Vec<Window>,
}

#[derive(Clone)]
struct Window {
    base: i32,
    /// The values from `base` up whose only place is a variable that is still open.
    lonely: u64,
}

impl HiddenSingles {
    pub(super) fn new(vars: &[Var], exempt: Option<i32>) -> Self {
        Self { vars: vars.to_vec(), exempt, needy: vars.to_vec(), windows: Vec::new() }
    }

    /// Fills the windows and counts the values, stopping once they outnumber the variables.
    fn count_values(&mut self, store: &Store) -> usize {
        self.windows.clear();
        let mut values = 0;
        let mut next = self.needy.iter().map(|&var| store.min(var)).min();
        while let Some(base) = next.filter(|_| values <= self.needy.len()) {
            let (mut once, mut twice, mut greatest) = (0, 0, base);
            for &var in &self.needy {
                let bits = store.bits(var, base);
                twice |= if store.is_fixed(var) { bits } else { once & bits };
                once |= bits;
                greatest = greatest.max(store.max(var));
            }
            values += once.count_ones() as usize;
            self.windows.push(Window { base, lonely: once & !twice });
            let beyond = i64::from(base) + 64;
            let later = if beyond <= greatest.into() { &self.needy[..] } else { &[] };
            next = later.iter().filter_map(|&var| store.value_from(var, beyond)).min();
        }
        values
    }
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
        let values = self.count_values(store);
        if values != self.needy.len() {
            return if values < self.needy.len() { store.fail() } else { Ok(()) };
        }
        for &Window { base, lonely } in self.windows.iter().filter(|window| window.lonely != 0) {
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
        self.exempt.is_none() && explain_shortage(reason, &self.vars) || explain_set(reason, &self.vars, self.exempt)
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
