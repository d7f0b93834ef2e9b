use crate::constraints::support::probe::{count, propagated};
use crate::testing::{Check, Draw};
use crate::{Domain, Model, Options, Solver};

/// Each task is a start, a duration and a demand.
fn fits(tasks: impl IntoIterator<Item = (i32, i32, i32)>, capacity: i32) -> bool {
    let tasks: Vec<[i64; 3]> = tasks.into_iter().map(|task| [task.0, task.1, task.2].map(i64::from)).collect();
    let load = |time: i64| {
        tasks.iter().filter(|[start, duration, _]| (*start..start + duration).contains(&time)).map(|task| task[2]).sum()
    };
    capacity >= 0
        && tasks
            .iter()
            .all(|&[start, duration, demand]| duration >= 0 && demand >= 0 && i64::from(capacity) >= load(start))
}

fn sizes(draw: &mut Draw<'_>) -> Vec<(i32, i32)> {
    (0..draw.arity()).map(|_| (draw.pick(&[1, 2, 3, 2, 4, 0]), draw.pick(&[1, 2, 1, 3, 2, 0]))).collect()
}

/// No task is in the way of the others' cores, at its earliest or at its latest.
fn clears_the_cores(starts: &[Domain], sizes: &[(i32, i32)], capacity: i32) -> bool {
    let ends = |at: usize| [starts[at].min(), starts[at].max()].map(|end| i64::from(end.unwrap()));
    let covers = |at: usize, time: i64| (ends(at)[1]..ends(at)[0] + i64::from(sizes[at].0)).contains(&time);
    (0..starts.len()).all(|own| {
        ends(own).into_iter().flat_map(|start| start..start + i64::from(sizes[own].0)).all(|time| {
            (0..starts.len()).filter(|&at| at == own || covers(at, time)).map(|at| sizes[at].1).sum::<i32>() <= capacity
        })
    })
}

fn has_no_overload(starts: &[Domain], sizes: &[(i32, i32)], capacity: i32) -> bool {
    let spans = starts.iter().zip(sizes).map(|(start, &(duration, demand))| {
        (i64::from(start.min().unwrap()), i64::from(start.max().unwrap()) + i64::from(duration), duration * demand)
    });
    spans.clone().all(|(begin, ..)| {
        spans.clone().filter(|span| span.1 >= begin).all(|(_, end, _)| {
            let energy: i32 = spans.clone().filter(|span| begin <= span.0 && span.1 <= end).map(|span| span.2).sum();
            i64::from(energy) <= i64::from(capacity) * (end - begin)
        })
    })
}

#[test]
fn cumulative_clears_cores_and_overloads() {
    let check = || {
        Check::with_data(
            0..=5,
            |draw| (sizes(draw), draw.pick(&[3, 4, 2, 3, 1, 0, -1])),
            |model, starts, (sizes, capacity)| {
                model.cumulative(starts.iter().zip(sizes).map(|(&start, size)| (start, size.0, size.1)), *capacity);
            },
            |starts, (sizes, capacity)| {
                fits(starts.iter().zip(sizes).map(|(&start, size)| (start, size.0, size.1)), *capacity)
            },
        )
        .claim_that(|starts, (sizes, most)| {
            clears_the_cores(starts, sizes, *most) && has_no_overload(starts, sizes, *most)
        })
    };
    check().cases(24).run().unwrap();
    check().within(|_, _| 0..=5).cases(32).run().unwrap();
    check().within(|_, _| [-70, 0, 1, 2, 3, 4, 6, 70]).cases(24).run().unwrap();
}

#[test]
fn cumulative_takes_variables_everywhere() {
    let check = || {
        Check::new(
            1..=10,
            |model, v| _ = model.cumulative(v[1..].chunks_exact(3).map(|task| (task[0], task[1], task[2])), v[0]),
            |v| fits(v[1..].chunks_exact(3).map(|task| (task[0], task[1], task[2])), v[0]),
        )
    };
    check().cases(24).run().unwrap();
    check().within(|position, _| if position == 0 { 1..=4 } else { 0..=3 }).cases(48).run().unwrap();
}

#[test]
fn cumulative_has_optional_tasks() {
    Check::with_data(
        6..=8,
        |draw| (sizes(draw), draw.number(1..=3)),
        |model, v, (sizes, capacity)| {
            let tasks = v.chunks_exact(2).zip(sizes).map(|(task, size)| (task[0], size.0, size.1 * task[1]));
            model.cumulative(tasks, *capacity);
        },
        |v, (sizes, capacity)| {
            fits(v.chunks_exact(2).zip(sizes).map(|(task, size)| (task[0], size.0, size.1 * task[1])), *capacity)
        },
    )
    .within(|position, _| if position % 2 == 0 { 0..=4 } else { 0..=1 })
    .cases(32)
    .run()
    .unwrap();
}

#[test]
fn disjunctive_clears_cores_and_overloads() {
    let check = || {
        Check::with_data(
            0..=5,
            |draw| sizes(draw).into_iter().map(|size| (size.0, 1)).collect::<Vec<_>>(),
            |model, starts, sizes| {
                _ = model.disjunctive(starts.iter().zip(sizes).map(|(&start, size)| (start, size.0)))
            },
            |starts, sizes| fits(starts.iter().zip(sizes).map(|(&start, size)| (start, size.0, 1)), 1),
        )
        .claim_that(|starts, sizes| clears_the_cores(starts, sizes, 1) && has_no_overload(starts, sizes, 1))
    };
    check().cases(16).run().unwrap();
    check().within(|_, _| 0..=9).cases(32).run().unwrap();
    check().within(|_, _| [-70, 0, 1, 2, 3, 5, 6, 8, 70]).cases(16).run().unwrap();
}

#[test]
fn disjunctive_takes_variable_durations() {
    let check = || {
        Check::new(
            0..=8,
            |model, v| _ = model.disjunctive(v.chunks_exact(2).map(|task| (task[0], task[1]))),
            |v| fits(v.chunks_exact(2).map(|task| (task[0], task[1], 1)), 1),
        )
    };
    check().cases(24).run().unwrap();
    check().within(|position, _| if position % 2 == 0 { 0..=6 } else { 0..=3 }).cases(32).run().unwrap();
}

#[test]
fn finds_the_edge_of_a_set() {
    // Either of the short tasks alone leaves room for the long one to go first.
    let mut model = Model::new();
    let (long, short) = (model.var(0..=20), model.vars(2, 1..=6));
    model.disjunctive([(long, 4), (short[0], 3), (short[1], 3)]);
    assert_eq!(propagated(&model, [long]).unwrap()[0].min(), Some(1 + 3 + 3));
}

#[test]
fn moves_a_short_task_past_a_long_one_at_once() {
    let mut model = Model::new();
    let (start, zero) = (model.var(0..=i32::MAX), model.constant(0));
    model.cumulative([(start, 1, 1), (zero, 2_000_000_000, 1), (zero, 2_000_000_000, 1)], 2);
    assert_eq!(propagated(&model, [start]).unwrap()[0].min(), Some(2_000_000_000));
}

#[test]
fn schedules_more_tasks_than_it_orders() {
    let mut model = Model::new();
    let starts: Vec<_> = (0..140).map(|task| model.var(2 * task..=2 * task + i32::from(task >= 135))).collect();
    model.disjunctive(starts.iter().map(|&start| (start, 2)));
    assert_eq!(count(&model), 6);
    assert_eq!(Solver::with_options(&model, Options::new().learning(true)).unwrap().search().count(), 6);
}
