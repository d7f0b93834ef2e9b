//! Deciding on what the latest conflicts were about.

use crate::compile::Layout;
use crate::engine::{Claim, Fact, Literal, Store, Var};
use crate::search::knob;

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::search::strategy) struct Activity {
    vars: Vec<Var>,
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    bump: f64,
    phases: Vec<Option<i32>>,
    best: Vec<Option<i32>>,
    recent: Vec<Option<Fact>>,
    bumped: Vec<u64>,
    conflicts: u64,
    growth: f64,
    value_mode: u32,
    var_mode: u32,
    once: bool,
    guided: bool,
    restarts: u64,
}

impl Activity {
    pub(super) fn new(store: &Store, layout: &Layout) -> Self {
        let count = layout.vars.len();
        let mut activity = Self {
            vars: layout.vars.clone(),
            scores: layout
                .vars
                .iter()
                .map(|&var| 1e-6 * f64::from(layout.degrees[var.index()]) / store.size(var) as f64)
                .collect(),
            heap: Vec::new(),
            places: vec![ABSENT; count],
            bump: 1.0,
            phases: vec![None; count],
            best: vec![None; count],
            recent: vec![None; count],
            bumped: vec![0; count],
            conflicts: 1,
            growth: 1.0 / knob("DECAY", 0.95),
            value_mode: knob("VAL", 0.0) as u32,
            var_mode: knob("VAR", 0.0) as u32,
            once: knob("ONCE", 1.0) > 0.0,
            guided: knob("GUIDED", 1.0) > 0.0,
            restarts: 0,
        };
        (0..count).for_each(|var| activity.insert(var));
        activity
    }

    #[inline]
    pub(super) fn bump(&mut self, fact: Fact) {
        let var = fact.var();
        if std::mem::replace(&mut self.bumped[var], self.conflicts) == self.conflicts && self.once {
            return;
        }
        self.recent[var] = Some(fact);
        self.scores[var] += self.bump;
        if self.places[var] != ABSENT {
            self.sift_up(self.places[var] as usize);
        }
    }

    pub(super) fn fade(&mut self) {
        self.conflicts += 1;
        self.bump *= self.growth;
        if self.bump > 1e100 {
            self.scores.iter_mut().for_each(|score| *score /= self.bump);
            self.bump = 1.0;
        }
    }

    pub(super) fn on_restart(&mut self) {
        self.restarts += 1;
    }

    pub(super) fn on_solution(&mut self, store: &Store) {
        self.best = self.vars.iter().map(|&var| store.value(var)).collect();
    }

    pub(in crate::search::strategy) fn aim_at(&mut self, values: Vec<i32>) {
        if !values.is_empty() {
            self.best = values.into_iter().map(Some).collect();
        }
    }

    pub(super) fn note_undoing(&mut self, store: &Store, level: usize) {
        let log = store.log();
        for entry in (1..log.now()).rev().map(|time| log.entry(time)).take_while(|entry| entry.level as usize > level) {
            let var = entry.var as usize;
            if let Some(value) = store.value(self.vars[var]) {
                self.phases[var] = Some(value);
                self.insert(var);
            }
        }
    }

    pub(super) fn choose(&mut self, store: &Store) -> Option<Literal> {
        while store.is_fixed(self.vars[*self.heap.first()? as usize]) {
            self.pop();
        }
        let mut index = self.heap[0] as usize;
        if self.var_mode > 0 {
            let mut best = 0.0;
            let most = if self.var_mode == 1 { usize::MAX } else { self.var_mode as usize };
            for &other in self.heap.iter().take(most) {
                let size = store.size(self.vars[other as usize]);
                let score = self.scores[other as usize] / size.min(64) as f64;
                if size > 1 && score > best {
                    (best, index) = (score, other as usize);
                }
            }
        }
        let var = self.vars[index];
        let (min, max) = (store.min(var), store.max(var));
        let target = self.best[index].filter(|_| self.guided).or(self.phases[index]);
        let recent = self.recent[index].filter(|&fact| !store.holds(fact) && !store.rules_out(fact));
        if self.value_mode > 0
            && let Some(fact) = recent
        {
            let allowed = match fact.claim() {
                Claim::Within(low, high) => (low, high),
                _ => {
                    let allowed = store.allowed_by(fact).intersection(&store.domain(var));
                    (allowed.min().unwrap_or(min), allowed.max().unwrap_or(max))
                }
            };
            let wide = matches!(fact.claim(), Claim::Within(..));
            let literal = if allowed.0 > min && allowed.0 <= max && (wide || allowed.1 == max) {
                Some(Literal::greater_than(var, allowed.0 - 1))
            } else if allowed.1 < max && allowed.1 >= min && (wide || allowed.0 == min) {
                Some(Literal::at_most(var, allowed.1))
            } else {
                None
            };
            if let Some(literal) = literal.filter(|_| wide || self.value_mode >= 3) {
                let is_lower = literal.comparison() == crate::engine::Comparison::AtMost;
                let agrees = (target.unwrap_or(min) <= literal.value()) == is_lower;
                return Some(if agrees || self.value_mode.is_multiple_of(2) { literal } else { !literal });
            }
        }
        Some(match target {
            Some(value) if store.contains(var, value) => Literal::equal(var, value),
            Some(value) if value > max => Literal::equal(var, max),
            _ => Literal::equal(var, min),
        })
    }

    #[inline]
    fn insert(&mut self, var: usize) {
        if self.places[var] == ABSENT {
            self.heap.push(var as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    fn put(&mut self, place: usize, var: u32) {
        (self.heap[place], self.places[var as usize]) = (var, place as u32);
    }

    #[inline]
    fn sift_up(&mut self, mut place: usize) {
        let var = self.heap[place];
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[var as usize] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    fn pop(&mut self) {
        self.places[self.heap.swap_remove(0) as usize] = ABSENT;
        let Some(&var) = self.heap.first() else { return };
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let score = |place: usize| self.heap.get(place).map_or(-1.0, |&var| self.scores[var as usize]);
            let child = 2 * place + 1 + usize::from(score(2 * place + 2) > score(2 * place + 1));
            if score(child) <= self.scores[var as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, var);
    }
}
