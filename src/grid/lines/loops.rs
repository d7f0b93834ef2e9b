//! One loop, and what is inside it. A loop along borders is a loop through the grid of corners.

use super::{Borders, Corner, Declaration, Links};
use crate::grid::{Cell, Direction, Grid, Violation};
use crate::{Model, Var};

/// Two colours and a line, which is there exactly if they differ.
const CHANGE: [[i32; 3]; 4] = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]];

/// Some links, and the colours that they were given.
struct Coloured(Links<Var>, Grid<Var>);

impl Links<Var> {
    /// Posts that the lines form one loop, and returns a Boolean for each cell that is true on it.
    pub fn single_loop(&self, model: &mut Model) -> Grid<Var> {
        let visited = self.visit(model);
        Declaration::amend(model, |declaration| declaration.on_loop = Some(visited.clone().into()));
        // Search learns much from which corners are inside the loop.
        if self.are_planar() {
            self.colour_corners(model, true);
        }
        visited
    }

    /// A Boolean for each place of the grid's rectangle, holes included, that is true inside the loop. Where the loop
    /// passes through a cell, it speaks of that cell's top left corner.
    ///
    /// ```
    /// use dwindle::grid::{Grid, Links};
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let lines = Links::bools(&mut model, &Grid::filled(3, 3, ()));
    /// let (on_loop, inside) = (lines.single_loop(&mut model), lines.inside(&mut model));
    /// model.require(inside[(1, 1)] & !on_loop[(1, 1)]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 1);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// # Panics
    /// If a link passes over a hole, since a loop that may cross itself has no inside.
    #[track_caller]
    pub fn inside(&self, model: &mut Model) -> Grid<Var> {
        assert!(self.are_planar(), "a loop on links that pass over holes has no inside");
        let corners = self.colour_corners(model, false);
        let inside = Grid::from_fn(corners.height() - 1, corners.width() - 1, |cell| corners[cell]);
        Declaration::amend(model, |declaration| declaration.inside = Some(inside.clone().into()));
        inside
    }

    fn visit(&self, model: &mut Model) -> Grid<Var> {
        let visited = self.shape().map(|()| model.bool());
        model.single_loop(visited.values(), self.edges()).named("the loop");
        visited
    }

    fn are_planar(&self) -> bool {
        self.iter().all(|(link, _)| link.between().next().is_none())
    }

    /// A Boolean for each corner of the cells, true inside the loop: a loop in the plane parts inside from outside, so
    /// the colour changes exactly where it is crossed. The loop and its inside share their colours.
    fn colour_corners(&self, model: &mut Model, is_implied: bool) -> Grid<Var> {
        let colours = match model.stashed::<Coloured>().filter(|earlier| earlier.0 == *self) {
            Some(earlier) => earlier.1.clone(),
            None => self.new_colours(model),
        };
        for (link, &line) in self.iter() {
            let first = link.cells()[1];
            let second = first.step(if link.is_upright() { Direction::Right } else { Direction::Down });
            let scope = [colours[first], colours[second.expect("it is a step forwards")], line];
            let parting = model.table(scope, CHANGE).named("the loop parting inside from outside");
            if is_implied {
                parting.implied();
            }
        }
        model.stash(Coloured(self.clone(), colours.clone()));
        colours
    }

    /// Corners between which no line can pass have the same variable. The first is outside.
    fn new_colours(&self, model: &mut Model) -> Grid<Var> {
        let (rows, columns) = self.shape().size();
        let faces = Grid::filled(rows + 1, columns + 1, ()).rooms(|first, second| {
            self.towards(first, if first.row() == second.row() { Direction::Up } else { Direction::Left }).is_some()
        });
        let mut colours = vec![model.constant(0)];
        colours.extend(model.bools(faces.values().copied().max().unwrap_or(0)));
        faces.map(|&face| colours[face])
    }
}

impl Borders<Var> {
    /// Posts that the lines form one loop, and returns a Boolean for each cell that is true inside it.
    pub fn single_loop(&self, model: &mut Model) -> Grid<Var> {
        self.links.visit(model);
        // The corners of the grid of corners are the cells, with a margin around them.
        let colours = self.links.colour_corners(model, false);
        let inside = self.shape.filter_map(|cell, ()| Some(colours[(cell.row() + 1, cell.column() + 1)]));
        Declaration::amend(model, |declaration| declaration.inside = Some(inside.clone().into()));
        inside
    }
}

impl Links<bool> {
    /// Verifies that the lines form one loop.
    pub fn verify_single_loop(&self) -> Result<(), Violation> {
        for cell in self.cells() {
            let lines = self.at(cell).filter(|&&is_line| is_line).count();
            Violation::unless(lines == 0 || lines == 2, "the loop does not end, branch or touch itself", &[cell])?;
        }
        let loops: Vec<Cell> = self.areas().filter(|area| area.len() > 1).map(|area| area[0]).collect();
        Violation::unless(!loops.is_empty(), "there is a loop", &[])?;
        loops.get(1).map_or(Ok(()), |&second| Err(Violation::new("there is only one loop", &[second])))
    }
}

impl Borders<bool> {
    /// Verifies that the lines form one loop.
    pub fn verify_single_loop(&self) -> Result<(), Violation> {
        self.links.verify_single_loop().map_err(|broken| {
            let around = broken.cells().iter().flat_map(|&corner| Corner(corner).cells());
            Violation::new(broken.rule(), &Vec::from_iter(around.filter(|&cell| self.shape.contains(cell))))
        })
    }
}
