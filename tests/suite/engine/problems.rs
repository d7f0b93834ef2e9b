//! Random models, each with its solutions found by brute force.

use dwindle::{Condition, Domain, Expr, Model, Posted, Rng, Strength, Var};

use super::pick;

const MOST_SOLUTIONS: usize = 300;
const MOST_STEPS: u32 = 50_000;

type Test = Box<dyn Fn(&[i64]) -> bool>;

#[derive(Default)]
pub(super) struct Problem {
    pub(super) model: Model,
    /// To be assumed by every search.
    pub(super) givens: Vec<(Var, Domain)>,
    /// Ascending.
    pub(super) solutions: Vec<Vec<i32>>,
    /// The meaning of the constraints, on the values of a scope.
    tests: Vec<(Vec<Var>, Test)>,
}

impl Problem {
    /// Draws until a problem is small enough for brute force.
    pub(super) fn draw(rng: &mut Rng, fill: fn(&mut Self, &mut Rng)) -> Self {
        loop {
            let mut problem = Self::default();
            fill(&mut problem, rng);
            if let Some(solutions) = problem.brute_force() {
                return Self { solutions, ..problem };
            }
        }
    }

    /// A few small variables under constraints of every kind.
    pub(super) fn mixture(&mut self, rng: &mut Rng) {
        let far = pick(rng, &[5, 5, 5, 64, 1000]);
        for _ in 0..3 + rng.below(5) {
            self.model
                .var((0..2 + rng.below(7)).map(|_| pick(rng, &[-1, 0, 0, 1, 1, 2, 2, 3, 4, far])).collect::<Domain>());
        }
        for _ in 0..1 + rng.below(5) {
            self.add_any(rng);
        }
        if rng.below(3) == 0 {
            self.givens.push((self.any_view(rng), Domain::from(rng.below(3) as i32).complement()));
        }
    }

    /// Overlapping all-different groups and houses, and sums within them, around a planted solution.
    pub(super) fn houses(&mut self, rng: &mut Rng) {
        let size = pick(rng, &[2, 3, 3, 4, 4, 4, 5, 5, 6, 9, 9, 16, 17, 33, 65]);
        let least = pick(rng, &[1, 1, 1, 0, -3, 60, i32::MIN + 1, i32::MAX - size - 1]);
        let (open_values, mixes_strengths) = (2 + rng.below(4) as i32, rng.below(2) == 0);
        let mut ranks: Vec<i32> = (0..size).collect();
        rng.shuffle(&mut ranks);

        // In each layer, the variable at position `i` is planted to be `least + ranks[i]`.
        let mut layers: Vec<Vec<Var>> = Vec::new();
        for _ in 0..2 + rng.below(3) {
            let planted = ranks.iter().zip(0..).map(|(rank, position)| {
                let var = self.house_var(rng, least..least + size, least + rank);
                if position >= open_values || rng.below(8) == 0 {
                    self.givens.push((var, (least + if rng.below(200) == 0 { 0 } else { *rank }).into()));
                }
                var
            });
            layers.push(planted.collect());
        }
        let mut groups = layers.clone();
        for _ in 0..1 + rng.below(6) {
            let gaps = pick(rng, &[0, 0, 1, 2]);
            let crossing = (0..size as usize).map(|position| layers[rng.below(layers.len() as u64) as usize][position]);
            let mut group: Vec<Var> = crossing.collect();
            rng.shuffle(&mut group);
            groups.push(group.split_off(gaps));
        }
        for group in &groups {
            let (chosen, posted) = (strength(rng).filter(|_| mixes_strengths), self.all_different(group, None));
            chosen.map(|strength| posted.strength(strength));
        }
        for _ in 0..pick(rng, &[0, 0, 1, 2, 4]) {
            let open = |layer: &Vec<Var>| layer.iter().copied().zip(ranks.clone()).take(5).collect::<Vec<_>>();
            let mut cage =
                if rng.below(2) == 0 { open(&pick(rng, &layers)) } else { layers.iter().flat_map(open).collect() };
            rng.shuffle(&mut cage);
            cage.truncate(2 + rng.below(3) as usize);
            let total = cage.iter().map(|(_, rank)| i64::from(least + rank)).sum::<i64>() + pick(rng, &[0, 0, 0, 0, 1]);
            let cage: Vec<Var> = cage.into_iter().map(|(var, _)| var).collect();
            self.model.require(cage.iter().sum::<Expr>().equals(total));
            self.means(&cage, move |values| values.iter().sum::<i64>() == total);
        }
    }

    fn house_var(&mut self, rng: &mut Rng, values: std::ops::Range<i32>, planted: i32) -> Var {
        let (offset, has_holes) = (pick(rng, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1]), rng.below(5) == 0);
        let values = values.filter(|&value| value == planted || !has_holes || rng.below(3) > 0);
        self.model.var(values.map(|value| value - offset).collect::<Domain>()) + offset
    }

    fn means(&mut self, scope: &[Var], test: impl Fn(&[i64]) -> bool + 'static) {
        self.tests.push((scope.to_vec(), Box::new(test)));
    }

    fn all_different(&mut self, vars: &[Var], exempt: Option<i32>) -> Posted<'_> {
        for (position, &a) in vars.iter().enumerate() {
            for &b in &vars[..position] {
                self.means(&[a, b], move |pair| pair[0] != pair[1] || Some(pair[0]) == exempt.map(i64::from));
            }
        }
        match exempt {
            None => self.model.all_different(vars),
            Some(exempt) => self.model.all_different_except(vars, exempt),
        }
    }

    fn any_view(&self, rng: &mut Rng) -> Var {
        pick(rng, self.model.variables()) + pick(rng, &[0, 0, 0, 0, 1, -1])
    }

    /// A condition on three variables, and its meaning.
    fn condition(rng: &mut Rng, vars: &[Var]) -> (Condition, Test) {
        let weights = [1, pick(rng, &[0, 1, -1, -1, 2]), pick(rng, &[0, 0, 1, -1, -2])];
        let sum: Expr = weights.iter().zip(vars).map(|(&weight, &var)| Expr::term(weight, var)).sum();
        let total = move |values: &[i64]| weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<i64>();
        let bound = rng.below(4) as i64;
        match rng.below(4) {
            0 => (sum.equals(bound), Box::new(move |values| total(values) == bound)),
            1 => (sum.differs_from(bound), Box::new(move |values| total(values) != bound)),
            2 => (sum.at_most(bound), Box::new(move |values| total(values) <= bound)),
            _ => (vars[0].is_in([0, 2, 3]), Box::new(|values| [0, 2, 3].contains(&values[0]))),
        }
    }

    fn add_any(&mut self, rng: &mut Rng) {
        let xs: Vec<Var> = (0..9).map(|_| self.any_view(rng)).collect();
        let [(a, is_a), (b, is_b), (c, is_c)] = [0, 3, 6].map(|first| Self::condition(rng, &xs[first..]));
        match rng.below(8) {
            0 => {
                self.model.require(a).strength(pick(rng, &[Strength::Bounds, Strength::Domain]));
                self.means(&xs[..3], is_a);
            }
            1 => {
                self.model.clause([a, b, c]);
                self.means(&xs, move |v| is_a(v) || is_b(&v[3..]) || is_c(&v[6..]));
            }
            2 => {
                self.model.implies(a, b);
                self.means(&xs[..6], move |v| !is_a(v) || is_b(&v[3..]));
            }
            3 => {
                self.model.iff(a, b);
                self.means(&xs[..6], move |v| is_a(v) == is_b(&v[3..]));
            }
            4..6 => self.add_global(rng, &xs[..4]),
            _ => {
                let mut group = self.model.variables().to_vec();
                rng.shuffle(&mut group);
                group.truncate(2 + rng.below(3) as usize);
                let (chosen, posted) = (strength(rng), self.all_different(&group, pick(rng, &[None, None, Some(0)])));
                chosen.map(|strength| posted.strength(strength));
            }
        }
    }

    fn add_global(&mut self, rng: &mut Rng, xs: &[Var]) {
        let rows: Vec<[i32; 2]> = (0..8).map(|_| [0; 2].map(|_| rng.below(5) as i32 - 1)).collect();
        let (model, listed) = (&mut self.model, rows.clone());
        let is_listed = move |v: &[i64]| listed.contains(&[v[0] as i32, v[1] as i32]);
        let (_, test): (Posted<'_>, Test) = match rng.below(10) {
            0 => (model.table(&xs[..2], &rows), Box::new(is_listed)),
            1 => (model.forbid(&xs[..2], &rows), Box::new(move |v| !is_listed(v))),
            2 => (
                model.element_var(xs[0], &xs[1..3], xs[3]),
                Box::new(|v| (0..2).contains(&v[0]) && v[1 + v[0] as usize] == v[3]),
            ),
            3 => (
                model.count(&xs[1..], 1, xs[0]),
                Box::new(|v| v[1..].iter().filter(|&&x| x == 1).count() as i64 == v[0]),
            ),
            4 => (model.lex_less(&xs[..2], &xs[2..]), Box::new(|v| v[..2] < v[2..])),
            5 => (model.max(&xs[1..], xs[0]), Box::new(|v| v[1..].iter().max() == Some(&v[0]))),
            6 => (model.product(xs[0], xs[1], xs[2]), Box::new(|v| v[0] * v[1] == v[2])),
            7 => (model.remainder(xs[0], xs[1], xs[2]), Box::new(|v| v[0].checked_rem(v[1]) == Some(v[2]))),
            8 => (model.circuit(&xs[..3]), Box::new(|v| v[..3] == [1, 2, 0] || v[..3] == [2, 0, 1])),
            _ => (
                model.predicate(xs, |v: &[i32]| v.iter().sum::<i32>() % 3 == 0),
                Box::new(|v| v.iter().sum::<i64>() % 3 == 0),
            ),
        };
        self.means(xs, test);
    }

    fn brute_force(&self) -> Option<Vec<Vec<i32>>> {
        let vars = self.model.variables();
        let mut domains: Vec<Domain> = vars.iter().map(|&var| self.model.domain(var)).collect();
        for (var, set) in &self.givens {
            let is_allowed = |value: &i32| set.contains(value + var.offset() as i32);
            domains[var.index()] = domains[var.index()].values().filter(is_allowed).collect();
        }
        // The givens go first, and each test runs as soon as its scope has values.
        let mut order: Vec<usize> = (0..vars.len()).collect();
        order.sort_by_key(|&index| domains[index].size() > 1);
        let mut turns = vec![0; vars.len()];
        order.iter().enumerate().for_each(|(turn, &index)| turns[index] = turn);
        let mut due = vec![Vec::new(); vars.len()];
        for test in &self.tests {
            due[test.0.iter().map(|var| turns[var.index()]).max().unwrap_or(0)].push(test);
        }

        let (mut solutions, mut values, mut seen) = (Vec::new(), vec![0; vars.len()], Vec::new());
        let mut stack = vec![domains[order[0]].values()];
        for _ in 0..MOST_STEPS {
            let Some(turn) = stack.len().checked_sub(1) else {
                solutions.sort();
                return (solutions.len() <= MOST_SOLUTIONS).then_some(solutions);
            };
            let Some(value) = stack[turn].next() else {
                stack.pop();
                continue;
            };
            values[order[turn]] = value;
            let passes = due[turn].iter().all(|(scope, test)| {
                seen.clear();
                seen.extend(scope.iter().map(|var| i64::from(values[var.index()]) + var.offset()));
                test(&seen)
            });
            match order.get(turn + 1) {
                Some(&next) if passes => stack.push(domains[next].values()),
                None if passes => solutions.push(values.clone()),
                _ => {}
            }
        }
        None
    }
}

pub(super) fn strength(rng: &mut Rng) -> Option<Strength> {
    use Strength::{Bounds, Domain, HiddenSingles, Singleton};
    pick(rng, &[None, None, Some(Singleton), Some(HiddenSingles), Some(Bounds), Some(Domain)])
}
