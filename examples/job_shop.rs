//! The shortest schedule of a job shop, drawn as a chart:
//! `cargo run --release --example job_shop > schedule.svg`

use dwindle::{Model, Solution, Solver, Var};

/// The steps of each job in turn, as a machine and a duration. This is ft10, by Fisher and Thompson (1963).
const JOBS: [[(usize, i32); 10]; 10] = [
    [(0, 29), (1, 78), (2, 9), (3, 36), (4, 49), (5, 11), (6, 62), (7, 56), (8, 44), (9, 21)],
    [(0, 43), (2, 90), (4, 75), (9, 11), (3, 69), (1, 28), (6, 46), (5, 46), (7, 72), (8, 30)],
    [(1, 91), (0, 85), (3, 39), (2, 74), (8, 90), (5, 10), (7, 12), (6, 89), (9, 45), (4, 33)],
    [(1, 81), (2, 95), (0, 71), (4, 99), (6, 9), (8, 52), (7, 85), (3, 98), (9, 22), (5, 43)],
    [(2, 14), (0, 6), (1, 22), (5, 61), (3, 26), (4, 69), (8, 21), (7, 49), (9, 72), (6, 53)],
    [(2, 84), (1, 2), (5, 52), (3, 95), (8, 48), (9, 72), (0, 47), (6, 65), (4, 6), (7, 25)],
    [(1, 46), (0, 37), (3, 61), (2, 13), (6, 32), (5, 21), (9, 32), (8, 89), (7, 30), (4, 55)],
    [(2, 31), (0, 86), (1, 46), (5, 74), (4, 32), (6, 88), (8, 19), (9, 48), (7, 36), (3, 79)],
    [(0, 76), (1, 69), (3, 76), (5, 51), (2, 85), (9, 11), (6, 40), (7, 89), (4, 26), (8, 74)],
    [(1, 85), (0, 13), (2, 61), (6, 7), (8, 64), (9, 76), (5, 47), (3, 52), (4, 90), (7, 45)],
];
const MACHINES: usize = 10;

struct Step {
    job: usize,
    start: Var,
    duration: i32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let horizon = JOBS.iter().flatten().map(|&(_, duration)| duration).sum();
    let mut model = Model::new();
    let makespan = model.var(0..=horizon);
    let mut machines: [Vec<Step>; MACHINES] = Default::default();
    for (job, steps) in JOBS.iter().enumerate() {
        let mut ready = model.constant(0);
        for &(machine, duration) in steps {
            let start = model.var(0..=horizon);
            model.require(ready.at_most(start));
            machines[machine].push(Step { job, start, duration });
            ready = start + duration;
        }
        model.require(ready.at_most(makespan));
    }
    for steps in &machines {
        model.disjunctive(steps.iter().map(|step| (step.start, step.duration)));
    }

    let mut solver = Solver::new(&model)?;
    let best = solver.search().minimize(makespan).last().ok_or("there is no schedule")?;
    eprintln!("the shortest schedule takes {}\n{}", best.value(makespan), solver.statistics());
    draw(&machines, &best, best.value(makespan));
    Ok(())
}

/// A row for each machine, and a colour for each job.
fn draw(machines: &[Vec<Step>], schedule: &Solution, makespan: i32) {
    let (width, height) = (makespan + 90, 30 * machines.len() + 30);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-80 -5 {width} {height}" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<rect x="-80" y="-5" width="{width}" height="{height}" fill="white"/>"#);
    for (machine, steps) in machines.iter().enumerate() {
        let y = 30 * machine;
        println!(r#"<text x="-75" y="{}">machine {machine}</text>"#, y + 17);
        for Step { job, start, duration } in steps {
            let x = schedule.value(*start);
            let fill = format!("hsl({}, 60%, 70%)", 360 * job / JOBS.len());
            println!(r#"<rect x="{x}" y="{y}" width="{duration}" height="24" fill="{fill}" stroke="white"/>"#);
            println!(r#"<text x="{}" y="{}" text-anchor="middle">{job}</text>"#, x + duration / 2, y + 17);
        }
    }
    println!(
        r#"<text x="0" y="{0}">0</text><text x="{makespan}" y="{0}" text-anchor="end">{makespan}</text>"#,
        height - 15
    );
    println!("</svg>");
}
