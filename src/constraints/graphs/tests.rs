//! Each constraint against brute force on small random graphs, and on graphs too large for one window.

use crate::constraints::support::probe::{count, error, propagated};
use crate::testing::{Check, Consistency, Draw};
use crate::{Condition, Literal, Model, Rng, Solver, Var};

type Edges = Vec<(usize, usize)>;

fn random_edges(draw: &mut Draw<'_>, nodes: usize, count: std::ops::RangeInclusive<usize>) -> Edges {
    draw.list(count, |draw| (draw.below(nodes), draw.below(nodes)))
}

/// The edges of a square lattice.
fn lattice(side: usize) -> Edges {
    let right = (0..side * side).filter(|node| node % side + 1 < side).map(|node| (node, node + 1));
    right.chain((0..side * (side - 1)).map(|node| (node, node + side))).collect()
}

fn with_vars(edges: &[(usize, usize)], vars: &[Var]) -> Vec<(usize, usize, Var)> {
    edges.iter().zip(vars).map(|(&(a, b), &var)| (a, b, var)).collect()
}

/// For each node, a number that it shares with those that these edges join it to.
fn parts(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut parts: Vec<usize> = (0..nodes).collect();
    for (a, b) in edges {
        let (old, new) = (parts[a], parts[b]);
        parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
    }
    parts
}

fn all_alike(mut items: impl Iterator<Item = usize>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn chosen(edges: &[(usize, usize)], values: &[i32]) -> Edges {
    edges.iter().zip(values).filter(|&(_, &value)| value != 0).map(|(&edge, _)| edge).collect()
}

fn is_connected(values: &[i32], edges: &[(usize, usize)]) -> bool {
    let parts = parts(values.len(), edges.iter().copied().filter(|&(a, b)| values[a] != 0 && values[b] != 0));
    all_alike((0..values.len()).filter(|&node| values[node] != 0).map(|node| parts[node]))
}

fn is_loop(visited: &[i32], chosen: &[(usize, usize)]) -> bool {
    let degree = |node| chosen.iter().flat_map(|&(a, b)| [a, b]).filter(|&end| end == node).count();
    (0..visited.len()).all(|node| degree(node) == if visited[node] == 0 { 0 } else { 2 })
        && is_connected(visited, chosen)
        && !chosen.is_empty()
}

/// For each node, how many nodes its area of equal values has.
fn area_sizes(values: &[i32], edges: &[(usize, usize)]) -> Vec<i32> {
    let parts = parts(values.len(), edges.iter().copied().filter(|&(a, b)| values[a] == values[b]));
    parts.iter().map(|own| parts.iter().filter(|&part| part == own).count() as i32).collect()
}

#[test]
fn connected_has_domain_strength() {
    let check = |most: usize| {
        Check::with_data(
            0..=most,
            |draw| random_edges(draw, draw.arity(), draw.arity()..=2 * draw.arity()),
            |model, vars, edges| _ = model.connected(vars, edges.clone()),
            |values, edges| is_connected(values, edges),
        )
        .claim(Consistency::Domain)
    };
    check(4).cases(64).run().unwrap();
    check(9).within(|_, _| 0..=1).run().unwrap();
}

#[test]
fn connected_takes_any_conditions() {
    type Test = (fn(Var) -> Condition, fn(i32) -> bool);
    let tests: [Test; 3] = [
        (|var| !var, |value| value == 0),
        (|var| var.differs_from(1), |value| value != 1),
        (|var| var.at_least(1), |value| value >= 1),
    ];
    Check::with_data(
        0..=6,
        |draw| random_edges(draw, draw.arity(), draw.arity()..=2 * draw.arity()),
        move |model, vars, edges| {
            model.connected(vars.iter().zip(tests.iter().cycle()).map(|(&var, test)| test.0(var)), edges.clone());
        },
        move |values, edges| {
            let chosen = values.iter().zip(tests.iter().cycle()).map(|(&value, test)| test.1(value).into());
            is_connected(&chosen.collect::<Vec<_>>(), edges)
        },
    )
    .within(|_, _| 0..=2)
    .claim(Consistency::Domain)
    .run()
    .unwrap();
}

#[test]
fn connected_by_has_domain_strength() {
    let check = |most: usize| {
        Check::with_data(
            0..=most,
            |draw| {
                let nodes = 1 + draw.below(5);
                (nodes, random_edges(draw, nodes, draw.arity()..=draw.arity()))
            },
            |model, vars, (nodes, edges)| _ = model.connected_by(*nodes, with_vars(edges, vars)),
            |values, (nodes, edges)| all_alike(parts(*nodes, chosen(edges, values)).into_iter()),
        )
        .claim(Consistency::Domain)
    };
    check(4).cases(64).run().unwrap();
    check(9).within(|_, _| 0..=1).run().unwrap();
}

/// The scope is the bound, then the nodes.
#[test]
fn connected_up_to_agrees_with_brute_force() {
    let check = |most: usize| {
        Check::with_data(
            2..=most,
            |draw| random_edges(draw, draw.arity() - 1, draw.arity() - 1..=draw.arity() + 2),
            |model, vars, edges| _ = model.connected_up_to(&vars[1..], edges.clone(), vars[0]),
            |values, edges| {
                let count = values[1..].iter().filter(|&&value| value != 0).count() as i32;
                count <= values[0] && is_connected(&values[1..], edges)
            },
        )
    };
    check(4).cases(32).run().unwrap();
    check(8).within(|position, _| 0..=if position == 0 { 4 } else { 1 }).cases(128).run().unwrap();
}

#[test]
fn a_small_connected_set_reaches_only_so_far() {
    let mut model = Model::new();
    let (chosen, most) = (model.bools(25), model.constant(3));
    model.connected_up_to(&chosen, lattice(5), most);
    model.require(chosen[0].is_true());
    assert_eq!(propagated(&model, [chosen[6], chosen[7]]), Some([(0..=1).into(), 0.into()]));
}

/// Narrows one node at a time, which windows follow, and then all of them at once, which takes in the whole graph.
#[test]
fn connected_finds_by_windows_what_it_finds_at_once() {
    use crate::{Brancher, Limits, Literal, Node};

    #[derive(Clone)]
    struct Comparing(Model, Vec<Var>, Vec<Literal>);

    impl Brancher for Comparing {
        fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
            let Self(model, vars, decisions) = self;
            let mut fresh = model.clone();
            decisions.iter().for_each(|decision| _ = fresh.require(decision.var().equals(decision.value())));
            let at_once = Solver::new(&fresh).unwrap().search().propagate().unwrap();
            assert!(vars.iter().all(|&var| at_once.get(var) == node.domain(var)));
            let open: Vec<Var> = vars.iter().copied().filter(|&var| !node.is_fixed(var)).collect();
            let place = node.rng().below(open.len().max(1) as u64) as usize;
            decisions.push(Literal::equal(*open.get(place)?, (node.rng().below(5) < 2).into()));
            decisions.last().copied()
        }
    }

    let mut model = Model::new();
    let vars = model.bools(12 * 12);
    model.connected(&vars, lattice(12));
    let mut solver = Solver::new(&model).unwrap();
    for seed in 0..3 {
        let search = solver.search().branch(Comparing(model.clone(), vars.clone(), Vec::new())).seed(seed);
        let solution = search.limit(Limits::new().failures(1)).first().unwrap().unwrap();
        assert!(is_connected(&solution.values(&vars), &lattice(12)));
    }
}

#[test]
fn a_long_path_needs_no_deep_stack() {
    let mut model = Model::new();
    let path = [vec![model.constant(1)], model.bools(50_000), vec![model.constant(1)]].concat();
    model.connected(&path, (1..path.len()).map(|node| (node - 1, node)));
    assert_eq!(propagated(&model, [path[25_000]]), Some([1.into()]));
}

/// The scope is the nodes, then the edges. A path's data has its ends.
fn loops_or_paths(is_path: bool, most: usize) -> Check<'static, (usize, Edges, Edges)> {
    Check::with_data(
        1..=most,
        move |draw| {
            let nodes = (draw.arity() * 2 / 5).max(1);
            let count = draw.arity() - nodes;
            let way_back = random_edges(draw, nodes, is_path.into()..=is_path.into());
            (nodes, random_edges(draw, nodes, count..=count), way_back)
        },
        |model, vars, (nodes, edges, way_back)| {
            let (visited, edges) = (&vars[..*nodes], with_vars(edges, &vars[*nodes..]));
            match way_back[..] {
                [(from, to)] => model.single_path(visited, edges, from, to),
                _ => model.single_loop(visited, edges),
            };
        },
        |values, (nodes, edges, way_back)| {
            is_loop(&values[..*nodes], &[chosen(edges, &values[*nodes..]), way_back.clone()].concat())
        },
    )
}

#[test]
fn loops_and_paths_agree_with_brute_force() {
    for is_path in [false, true] {
        loops_or_paths(is_path, 4).cases(32).run().unwrap();
        loops_or_paths(is_path, 10).within(|_, _| 0..=1).cases(96).run().unwrap();
    }
}

fn lattice_loop(side: usize) -> (Model, Vec<Var>, impl Fn(usize, usize) -> Var) {
    let mut model = Model::new();
    let (visited, edges) = (model.bools(side * side), lattice(side));
    let edges = with_vars(&edges, &model.bools(edges.len()));
    model.single_loop(&visited, edges.clone());
    (model, visited, move |a, b| edges.iter().find(|edge| (edge.0, edge.1) == (a, b)).unwrap().2)
}

/// OEIS A140517 and A007764.
#[test]
fn lattices_have_the_published_numbers_of_loops_and_paths() {
    assert_eq!([2, 3, 4].map(|side| count(&lattice_loop(side).0)), [1, 13, 213]);
    let mut model = Model::new();
    let (visited, edges) = (model.bools(16), model.bools(24));
    model.single_path(&visited, with_vars(&lattice(4), &edges), 0, 15);
    assert_eq!(count(&model), 184);
}

#[test]
fn a_loop_does_not_close_early() {
    let (mut model, visited, edge) = lattice_loop(5);
    for var in [edge(6, 7), edge(6, 11), edge(7, 12), visited[24]] {
        model.require(var.is_true());
    }
    assert_eq!(propagated(&model, [edge(11, 12)]), Some([0.into()]));
}

#[test]
fn a_long_loop_that_is_cut_off_from_the_rest_is_blamed_on_the_cut() {
    let (mut model, visited, edge) = lattice_loop(5);
    let switch = model.bool();
    let around_three_columns = [0, 1, 2, 7, 12, 17, 22, 21, 20, 15, 10, 5, 0];
    let on_loop = around_three_columns.windows(2).map(|ends| edge(ends[0].min(ends[1]), ends[0].max(ends[1])));
    for var in on_loop.chain([visited[24]]) {
        model.require(var.at_least(switch));
    }
    let mut trace = Solver::new(&model).unwrap().search().trace();
    assert_eq!(trace.suppose(Literal::equal(switch, 1)), Ok(false));
    let (_, reason) = trace.dead_end_reason().unwrap();
    let lost: Vec<Var> = reason.facts().iter().filter(|(_, values)| *values == 0.into()).map(|fact| fact.0).collect();
    assert_eq!(lost, [2, 7, 12, 17, 22].map(|node| edge(node, node + 1)), "{reason}");
    assert_eq!(reason.facts().len(), lost.len() + 2, "{reason}");
}

#[test]
fn areas_agree_with_brute_force() {
    let check = |most: usize| {
        Check::with_data(
            0..=most,
            |draw| random_edges(draw, draw.arity(), draw.arity()..=2 * draw.arity()),
            |model, vars, edges| _ = model.areas(vars, edges.clone()),
            |values, edges| area_sizes(values, edges) == values,
        )
        // It looks only near a change.
        .expect_fixpoint(false)
    };
    check(3).cases(32).run().unwrap();
    check(6).within(|_, arity| 1..=arity.min(4) as i32).run().unwrap();
}

#[test]
fn an_area_takes_the_only_way_out_and_a_component_limits_its_sizes() {
    let mut model = Model::new();
    let sizes = model.vars(25, 1..=1000);
    model.areas(&sizes, lattice(5));
    for (node, size) in [(0, 4), (1, 1), (6, 2), (19, 1), (23, 1)] {
        model.require(sizes[node].equals(size));
    }
    assert_eq!(propagated(&model, [sizes[5], sizes[10]]), None, "r5c5 is shut in by two 1s");
    let mut model = model.filtered(|id| id.index() != 5);
    model.require(sizes[23].equals(3));
    assert_eq!(propagated(&model, [sizes[5], sizes[10], sizes[24]]), Some([4.into(), 4.into(), 3.into()]));
}

/// The scope is the owners, then the sizes.
fn areas_with_centres(are_apart: bool, most: usize) -> Check<'static, (Edges, Vec<usize>)> {
    Check::with_data(
        1..=most,
        |draw| {
            let areas = areas_among(draw.arity());
            let nodes = draw.arity() - areas;
            (random_edges(draw, nodes, nodes..=2 * nodes), draw.list(areas..=areas, |draw| draw.below(nodes)))
        },
        move |model, vars, (edges, centres)| {
            let (owners, sizes) = vars.split_at(vars.len() - centres.len());
            let (edges, centres) = (edges.clone(), centres.iter().copied().zip(sizes.iter().copied()));
            if are_apart {
                model.islands(owners, edges, centres)
            } else {
                model.areas_around(owners, edges, centres)
            };
        },
        move |values, (edges, centres)| {
            let (owners, sizes) = values.split_at(values.len() - centres.len());
            let is_whole = |(owner, (&centre, &size)): (i32, (&usize, &i32))| {
                let members = owners.iter().filter(|&&other| other == owner).count() as i32;
                owners[centre] == owner && members == size && area_sizes(owners, edges)[centre] == size
            };
            let touch = |&(a, b): &(usize, usize)| owners[a] != owners[b] && owners[a] != 0 && owners[b] != 0;
            owners.iter().all(|owner| (0..=centres.len() as i32).contains(owner))
                && (1..).zip(centres.iter().zip(sizes)).all(is_whole)
                && !(are_apart && edges.iter().any(touch))
        },
    )
}

fn areas_among(arity: usize) -> usize {
    (arity / 3).min(2)
}

#[test]
fn areas_around_centres_agree_with_brute_force() {
    for are_apart in [false, true] {
        areas_with_centres(are_apart, 4).cases(32).run().unwrap();
        let values = |position, arity| if position + areas_among(arity) < arity { 0..=2 } else { 1..=4 };
        areas_with_centres(are_apart, 8).within(values).cases(128).run().unwrap();
    }
}

#[test]
fn a_node_that_leaves_an_area_with_its_twin_is_not_taken_for_a_member() {
    // A path, whose last three nodes are all in the area or all outside it.
    let mut model = Model::new();
    let (centre, rest, size) = (model.constant(1), model.var(0..=1), model.var([1, 3, 4]));
    model.areas_around([centre, rest, rest, rest], [(0, 1), (1, 2), (2, 3)], [(0, size)]);
    let only = Solver::new(&model).unwrap().search().assume_not(size, 4).first();
    assert_eq!(only.map(|only| only.values([rest, size])), Some(vec![0, 1]));
}

#[test]
fn an_island_reaches_only_so_far_and_takes_the_only_way_out() {
    let mut model = Model::new();
    let (owners, sizes) = (model.vars(25, 0..=2), [3, 1].map(|size| model.constant(size)));
    model.islands(&owners, lattice(5), [(0, sizes[0]), (2, sizes[1])]);
    let left = propagated(&model, [owners[1], owners[5], owners[10], owners[15]]);
    assert_eq!(left, Some([0.into(), 1.into(), (0..=1).into(), 0.into()]));
}

#[test]
fn many_areas_share_out_a_long_path() {
    let mut rng = Rng::new(1);
    let sizes: Vec<usize> = (0..100).map(|_| 1 + rng.below(4) as usize).collect();
    let expected: Vec<i32> = (1..).zip(&sizes).flat_map(|(owner, &size)| vec![owner; size]).collect();
    let mut model = Model::new();
    let owners = model.vars(expected.len(), 1..=100);
    let centre = |(owner, &size)| (expected.iter().position(|&own| own == owner).unwrap() + size / 2, size as i32);
    let centres: Vec<_> = (1..).zip(&sizes).map(centre).map(|(node, size)| (node, model.constant(size))).collect();
    model.areas_around(&owners, (1..owners.len()).map(|node| (node - 1, node)), centres);
    let verdict = Solver::new(&model).unwrap().search().verdict();
    assert_eq!(verdict.map(|solution| solution.values(&owners)), crate::Verdict::Unique(expected));
}

#[test]
fn a_missing_node_is_an_error() {
    let posts: [fn(&mut Model, &[Var]); 6] = [
        |model, vars| _ = model.connected(vars, [(0, 1), (3, 2)]).named("it"),
        |model, vars| _ = model.connected_by(3, [(0, 3, vars[0])]).named("it"),
        |model, vars| _ = model.single_loop(vars, [(0, 3, vars[0])]).named("it"),
        |model, vars| _ = model.single_path(vars, [], 0, 3).named("it"),
        |model, vars| _ = model.areas(vars, [(3, 0)]).named("it"),
        |model, vars| _ = model.islands(vars, [], [(3, vars[0])]).named("it"),
    ];
    for post in posts {
        let mut model = Model::new();
        let vars = model.bools(3);
        post(&mut model, &vars);
        assert_eq!(error(&model), "it: an edge names node 3, but the nodes are 0..3");
    }
}
