//! fingerprint
#![allow(clippy::all, missing_docs)]
use dwindle::*;
fn queens(n: usize) -> (Model, Vec<Var>) {
    let mut m = Model::new();
    let q = m.vars(n, 0..n as i32);
    for s in [0, 1, -1] {
        m.all_different(q.iter().zip(0..).map(|(&q, r)| q + s * r));
    }
    (m, q)
}
fn caged() -> (Model, Vec<Var>) {
    let mut m = Model::new();
    let c = m.vars(25, 1..=5);
    for l in 0..5 {
        m.all_different(&c[l * 5..][..5]);
        m.all_different(c[l..].iter().step_by(5));
    }
    for (g, t) in c.chunks(3).zip([6, 12, 10, 8, 9, 9]) {
        m.require(g.iter().sum::<Expr>().equals(t));
    }
    (m, c)
}
fn sud() -> (Model, Vec<Var>) {
    let mut m = Model::new();
    let g = sudoku::rules(&mut m, sudoku::Shape::CLASSIC);
    let v = g.values().copied().collect();
    (m, v)
}
fn shop() -> (Model, Vec<Var>) {
    let mut m = Model::new();
    let n = 7;
    let mut r = Rng::new(3);
    let mut s = m.vars(n * n, 0..400);
    let d: Vec<i32> = (0..n * n).map(|_| 1 + r.below(30) as i32).collect();
    let e = m.var(0..400);
    let mut on = vec![vec![]; n];
    for j in 0..n {
        let mut p: Vec<usize> = (0..n).collect();
        r.shuffle(&mut p);
        for k in 0..n {
            let i = j * n + k;
            on[p[k]].push((s[i], d[i]));
            m.require((s[i] + d[i]).at_most(if k + 1 < n { s[i + 1] } else { e }));
        }
    }
    for t in on {
        for a in 0..t.len() {
            for b in 0..a {
                m.clause([(t[a].0 + t[a].1).at_most(t[b].0), (t[b].0 + t[b].1).at_most(t[a].0)]);
            }
        }
    }
    s.push(e);
    (m, s)
}
fn golomb() -> (Model, Vec<Var>) {
    let mut m = Model::new();
    let k = m.vars(7, 0..50);
    let mut d = vec![];
    for i in 0..7 {
        for j in 0..i {
            d.push(m.define(k[i] - k[j]));
            m.require(k[j].less_than(k[i]));
        }
    }
    m.all_different(&d);
    (m, k)
}
fn main() {
    let hard = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    for (name, (m, v), opt) in [
        ("queens", queens(8), false),
        ("caged", caged(), false),
        ("sudoku", sud(), false),
        ("shop", shop(), true),
        ("golomb", golomb(), true),
    ] {
        let o = Options::new;
        for (k, op) in [
            o(),
            o().learning(true),
            o().learning(false),
            o().method(Method::Singles),
            o().method(Method::Backtrack),
            o().fuse(false),
            o().method(Method::Singles).learning(true),
        ]
        .into_iter()
        .enumerate()
        {
            let mut s = Solver::with_options(&m, op).unwrap();
            print!("{name} {k}:");
            for mode in 0..6 {
                let mut t = SearchTree::new(5);
                let mut q = s.search().seed(1);
                if name == "sudoku" {
                    q = q
                        .assume_all(hard.bytes().zip(&v).filter(|x| x.0 != b'.').map(|(b, &v)| (v, (b - b'0') as i32)));
                }
                q = match mode {
                    1 => q
                        .branch(Branch::on(&v).variable(VarChoice::DomWdeg).value(ValueChoice::Split))
                        .restarts(Restarts::luby(8)),
                    2 => q.distinct_on(&v[..3]),
                    3 if !opt && k < 2 => q.shard(1, 2),
                    4 => q.observe(&mut t),
                    5 => q.warm_start([(v[1], 3)]),
                    3 => continue,
                    _ => q,
                };
                let q = q.limit(Limits::new().failures(if mode == 0 { 4000 } else { 400 }));
                if opt && mode != 2 {
                    let _ = q.minimize(*v.last().unwrap()).count();
                } else {
                    let _ = q.solutions().take(600).count();
                }
                let c = s.statistics();
                print!(" {}/{}/{}/{}", c.decisions(), c.failures(), c.solutions(), c.nogoods());
            }
            println!();
        }
    }
}
