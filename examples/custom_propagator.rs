//! Colouring a graph, with a propagator and a brancher of our own: what the brancher changes, and what a reason gains.

use dwindle::{
    Brancher, Conflict, Event, Limits, Literal, Model, ModelError, Node, Options, Propagator, Reason, Rng, Search,
    Solver, Store, Var,
};

const NODES: usize = 250;
const EDGES: usize = 600;

/// Neighbours have different colours.
#[derive(Clone)]
struct Proper {
    colours: Vec<Var>,
    neighbours: Vec<Vec<usize>>,
    gives_reasons: bool,
}

impl Propagator for Proper {
    fn scope(&self) -> Vec<Var> {
        self.colours.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(node) = store.next_changed() {
            if let Some(colour) = store.value(self.colours[node]) {
                self.neighbours[node].iter().try_for_each(|&other| store.remove(self.colours[other], colour))?;
            }
        }
        Ok(())
    }

    /// Two neighbours have the same colour. Without this, every node would be blamed.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let edges = self.neighbours.iter().zip(&self.colours);
        let mut edges = edges.flat_map(|(others, &own)| others.iter().map(move |&other| (own, other)));
        let clash =
            edges.find(|&(own, other)| reason.is_fixed(own) && reason.value(own) == reason.value(self.colours[other]));
        let Some((own, other)) = clash.filter(|_| self.gives_reasons) else { return false };
        reason.cite_domain(own);
        reason.cite_domain(self.colours[other]);
        true
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Fixed
    }
}

/// Of the nodes with the fewest colours left, the one with the most open neighbours takes its least.
#[derive(Clone)]
struct Crowded(Proper);

impl Brancher for Crowded {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let Proper { colours, neighbours, .. } = &self.0;
        let crowd = |others: &[usize]| others.iter().filter(|&&other| !node.is_fixed(colours[other])).count();
        let open = colours.iter().zip(neighbours).filter(|&(&colour, _)| !node.is_fixed(colour));
        let (&colour, _) = open.min_by_key(|&(&colour, others)| (node.size(colour), NODES - crowd(others)))?;
        Some(Literal::equal(colour, node.min(colour)))
    }
}

fn main() -> Result<(), ModelError> {
    let mut neighbours = vec![Vec::new(); NODES];
    let mut rng = Rng::new(1);
    for _ in 0..EDGES {
        let a = rng.below(NODES as u64) as usize;
        let b = (a + 1 + rng.below(NODES as u64 - 1) as usize) % NODES;
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut bare = Model::new();
    let proper = Proper { colours: bare.vars(NODES, 1..=3), neighbours, gives_reasons: true };
    let solver = |learning: bool, gives_reasons: bool| {
        let mut model = bare.clone();
        model.post(Proper { gives_reasons, ..proper.clone() });
        Solver::with_options(&model, Options::new().learning(learning))
    };

    report("no learning", solver(false, true)?.search());
    report("no learning, our brancher", solver(false, true)?.search().branch(Crowded(proper.clone())));
    report("learning, with the whole scope for a reason", solver(true, false)?.search());
    report("learning, with our reason", solver(true, true)?.search());
    Ok(())
}

fn report(name: &str, search: Search<'_>) {
    let mut solutions = search.limit(Limits::new().failures(5_000)).solutions();
    let outcome = match solutions.next() {
        Some(Ok(_)) => "three colours do",
        Some(Err(_)) => "gave up",
        None => "three colours are too few",
    };
    println!("{name}: {outcome}\n  {}", solutions.statistics());
}
