//! Singleton strength and hidden singles remove exactly what they say, fused or not.

use std::collections::BTreeSet;

use dwindle::{Domain, Model, Options, Solver, Strength};

use super::{pick, seeded};

type Set = BTreeSet<i32>;

/// Applies a group's rules once, as the docs of `Strength` word them.
fn reason(sets: &mut [Set], group: &[usize], strength: Strength) {
    for &fixed in group {
        if let Some(value) = sets[fixed].first().copied().filter(|_| sets[fixed].len() == 1) {
            group.iter().filter(|&&peer| peer != fixed).for_each(|&peer| _ = sets[peer].remove(&value));
        }
    }
    let values: Set = group.iter().flat_map(|&var| sets[var].clone()).collect();
    if strength == Strength::HiddenSingles && values.len() <= group.len() {
        for &value in &values {
            if let [only] = group.iter().filter(|&&var| sets[var].contains(&value)).collect::<Vec<_>>()[..] {
                sets[*only] = [value].into();
            }
        }
        if values.len() < group.len() {
            sets[group[0]].clear();
        }
    }
}

#[test]
fn chosen_strengths_are_exact() {
    for (seed, mut rng) in seeded(1500) {
        let (size, stride) = (2 + rng.below(5) as i32, pick(&mut rng, &[1, 1, 1, 3, 31]));
        let values: Vec<i32> = (0..size).map(|rank| rank * stride - 2).collect();
        let mut model = Model::new();
        let vars = model.vars(size as usize + rng.below(5) as usize, &values);
        let groups: Vec<(Vec<usize>, Strength)> = (0..1 + rng.below(4))
            .map(|_| {
                let mut group: Vec<usize> = (0..vars.len()).collect();
                rng.shuffle(&mut group);
                group.truncate(size as usize - pick(&mut rng, &[0, 0, 1, 2]));
                let strength = pick(&mut rng, &[Strength::Singleton, Strength::HiddenSingles]);
                model.all_different(group.iter().map(|&var| vars[var])).strength(strength);
                (group, strength)
            })
            .collect();
        let draw = |_| (0..1 + rng.below(2 * size as u64)).map(|_| pick(&mut rng, &values)).collect();
        let assumed: Vec<Set> = vars.iter().map(draw).collect();

        let (mut sets, mut before) = (assumed.clone(), Vec::new());
        while sets != before {
            before = sets.clone();
            groups.iter().for_each(|(group, strength)| reason(&mut sets, group, *strength));
        }
        let domain = |set: &Set| set.iter().copied().collect::<Domain>();
        let wanted = sets.iter().map(|set| (!set.is_empty()).then(|| domain(set))).collect::<Option<Vec<_>>>();
        for options in [Options::new(), Options::new().vectorize(false), Options::new().fuse(false)] {
            let mut solver = Solver::with_options(&model, options.clone()).unwrap();
            let search = vars
                .iter()
                .zip(&assumed)
                .fold(solver.search(), |search, (&var, set)| search.assume_in(var, domain(set)));
            let left = search.propagate().map(|left| vars.iter().map(|&var| left.get(var)).collect());
            assert_eq!(left, wanted, "seed {seed}, {options:?}: {groups:?} on {assumed:?}");
        }
    }
}
