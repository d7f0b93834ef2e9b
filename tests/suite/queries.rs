//! Candidates and conflicts on random models, against plain searches.

use dwindle::{Domain, Limits, Model, Rng, Solver, StopReason, Suspect, Var};

fn random_model(rng: &mut Rng) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let vars = model.vars(4, [-2, -1, 1, 2]);
    for number in 0..rng.below(14) {
        let [x, y, z] = [(); 3].map(|()| vars[rng.below(4) as usize]);
        let posted = match rng.below(3) {
            0 => model.all_different([x, y + 1, z - 1]),
            1 => model.require((x + y).equals(z + (rng.below(3) as i32 - 1))),
            _ => model.require((x + y).differs_from(z)),
        };
        posted.named(format!("rule {}", number / 2));
    }
    (model, vars)
}

#[test]
fn candidates_are_the_values_in_some_solution() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let (model, vars) = random_model(&mut rng);
        let (mut solver, asked) = (Solver::new(&model).unwrap(), [vars[0], vars[1] + 5, vars[0]]);
        let solutions: Vec<_> = solver.search().assume_not(vars[2], 1).solutions().collect();
        let taken = asked.map(|var| solutions.iter().map(|solution| solution.value(var)).collect::<Domain>());
        let expected = (!solutions.is_empty()).then(|| taken.to_vec());
        assert_eq!(solver.search().assume_not(vars[2], 1).candidates(asked), expected);
    }
}

#[test]
fn a_conflict_is_minimal() {
    let (mut rng, mut conflicts) = (Rng::new(2), 0);
    for _ in 0..200 {
        let (model, vars) = random_model(&mut rng);
        let mut suspects = Suspect::named_constraints(&model);
        suspects.extend([0, 1].map(|index| Suspect::assumption(index, vars[index], 1..=2)));
        let is_solvable = |held: &[usize]| {
            let holds = |name: &str| held.iter().any(|&place| suspects[place].name() == name);
            let mut part = model.filtered(|id| holds(model.constraint_name(id).unwrap()));
            for index in (0..2).filter(|index| holds(&index.to_string())) {
                part.require(vars[index].at_least(1));
            }
            Solver::new(&part).unwrap().search().assume_not(vars[3], 2).first().is_some()
        };
        match Solver::new(&model).unwrap().search().assume_not(vars[3], 2).conflict(&suspects) {
            None => assert!(is_solvable(&(0..suspects.len()).collect::<Vec<_>>())),
            Some(held) => {
                assert!(!is_solvable(&held));
                assert!((0..held.len()).all(|gone| is_solvable(&[&held[..gone], &held[gone + 1..]].concat())));
                conflicts += 1;
            }
        }
    }
    assert!(conflicts > 30, "only {conflicts} of the models had a conflict");
}

#[test]
fn the_searches_of_a_query_share_its_limits() {
    let mut model = Model::new();
    let vars = model.vars(3, 0..1000);
    let mut solver = Solver::new(&model).unwrap();
    let stopped = solver.search().limit(Limits::new().decisions(500)).candidates(&vars).unwrap_err();
    assert_eq!((stopped.reason(), solver.statistics().decisions()), (StopReason::Decisions, 500));
}
