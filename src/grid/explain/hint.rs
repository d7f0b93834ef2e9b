//! Help with the next cell.

use std::collections::HashSet;
use std::fmt;

use super::conflict::{self, ConflictingClues};
use super::english::list;
use super::moves::Fact;
use super::narrator::Narrator;
use super::player::Goal;
use super::position::Start;
use super::step::{Step, write_numbered};
use crate::grid::inquiry::Inquiry;
use crate::grid::{Adjacency, Border, Clues, Grid, Place, Puzzle, PuzzleError, SolveError};
use crate::{Domain, Suspect, Var, Verdict};

/// The way to the next cell, or what stands in the way. It displays as numbered steps, or as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    steps: Vec<Step>,
    candidates: Option<Grid<Domain>>,
    mistakes: Vec<Place>,
    /// Whether each of those is wrong, and not only all of them together.
    is_each_wrong: bool,
    conflict: Option<ConflictingClues>,
    has_lines: bool,
}

impl Hint {
    pub(super) fn of(
        puzzle: &dyn Puzzle,
        inquiry: &mut Inquiry<'_>,
        entries: &[(Place, Domain)],
    ) -> Result<Self, SolveError> {
        let entries = if inquiry.clues().has_rooms() { &as_walls(inquiry.clues(), entries) } else { entries };
        let fact = |(place, values): &(Place, Domain)| Ok((inquiry.clues().var_at(*place)?, values.clone()));
        let facts: Vec<Fact> = entries.iter().map(fact).collect::<Result<_, PuzzleError>>()?;
        let mut hint = Self {
            steps: Vec::new(),
            candidates: None,
            mistakes: Vec::new(),
            is_each_wrong: true,
            conflict: None,
            has_lines: inquiry.clues().lines().next().is_some(),
        };
        let verdict = verdict_given(inquiry, &facts)?;
        if let Some(solution) = verdict.first() {
            let mut start = Start::new(puzzle, inquiry, solution, verdict.is_unique());
            // Cells that only spell out the lines, as in a solution, say all of them once every one is entered.
            let entered: HashSet<Var> = facts.iter().filter(|fact| fact.1.size() == 1).map(|fact| fact.0).collect();
            if inquiry.clues().spell_out_the_lines(&entered) {
                start.givens.extend(inquiry.clues().lines().map(|(_, line)| (line, solution.value(line).into())));
            }
            start.givens.extend(facts);
            let narrator = Narrator::new(&start, Goal::NextCell)?;
            return Ok(Self { steps: narrator.steps(), candidates: Some(narrator.candidates()), ..hint });
        }
        let verdict = verdict_given(inquiry, &[])?;
        let Some(solution) = verdict.first() else {
            return Ok(Self { conflict: conflict::find(puzzle, inquiry)?, ..hint });
        };
        for ((place, values), fact) in entries.iter().zip(&facts) {
            if !values.contains(solution.value(fact.0))
                && (verdict.is_unique() || verdict_given(inquiry, std::slice::from_ref(fact))?.first().is_none())
            {
                hint.mistakes.push(*place);
            }
        }
        if hint.mistakes.is_empty() {
            let suspects: Vec<_> = facts.iter().map(|(var, values)| Suspect::assumption("", *var, values)).collect();
            let guilty = inquiry.ask(|search, _| search.conflict(&suspects))?;
            hint.mistakes.extend(guilty.into_iter().flatten().map(|number| entries[number].0));
            hint.is_each_wrong = false;
        }
        hint.mistakes.sort_unstable();
        hint.mistakes.dedup();
        Ok(hint)
    }

    /// The steps that the next cell, line or wall needs, of which the last fills it. There are none if the grid is full
    /// or wrong.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What the steps start from: the values that each empty cell has left, once those that are placed have been
    /// crossed out of their groups. A filled cell is a hole, and so is one that only spells out lines. There is no grid
    /// if an entry or a clue is wrong.
    pub fn candidates(&self) -> Option<&Grid<Domain>> {
        self.candidates.as_ref()
    }

    /// Whether the puzzle's answer has lines or walls.
    pub fn has_lines(&self) -> bool {
        self.has_lines
    }

    /// The entries that no solution has. If each is in some solution, a minimal set that none has together.
    pub fn mistakes(&self) -> &[Place] {
        &self.mistakes
    }

    /// Why the puzzle has no solution, whatever the entries, if it has none.
    pub fn conflict(&self) -> Option<&ConflictingClues> {
        self.conflict.as_ref()
    }
}

/// A number in a cell is that of its room. All that it says is which of its numbered neighbours are in the same.
fn as_walls(clues: &Clues, entries: &[(Place, Domain)]) -> Vec<(Place, Domain)> {
    let mut rooms = clues.cells.map(|_| None);
    let mut walls = Vec::new();
    for entry in entries {
        match (entry.0, entry.1.value()) {
            (Place::Cell(cell), Some(room)) if rooms.contains(cell) => rooms[cell] = Some(room),
            _ => walls.push(entry.clone()),
        }
    }
    let wall = |(a, b)| Some((Border::between(a, b)?.into(), i32::from(rooms[a]? != rooms[b]?).into()));
    walls.extend(rooms.pairs(Adjacency::Orthogonal).filter_map(wall));
    walls
}

fn verdict_given(inquiry: &mut Inquiry<'_>, entries: &[Fact]) -> Result<Verdict, SolveError> {
    inquiry.ask(|search, _| entries.iter().fold(search, |search, (var, left)| search.assume_in(*var, left)).verdict())
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.conflict, &self.mistakes[..]) {
            (Some(conflict), _) => writeln!(f, "No solution, because {conflict}"),
            (None, [place]) => writeln!(f, "The entry in {place} is wrong."),
            (None, []) if self.steps.is_empty() => writeln!(f, "Solved: every cell is filled, and right."),
            (None, []) => write_numbered(f, &self.steps),
            (None, places) if self.is_each_wrong => writeln!(f, "The entries in {} are wrong.", list(places, "and")),
            (None, places) => writeln!(f, "The entries in {} cannot all be right.", list(places, "and")),
        }
    }
}
