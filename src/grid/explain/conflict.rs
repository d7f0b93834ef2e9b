//! Why a puzzle has no solution.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::english::plain;
use super::words::Words;
use crate::Suspect;
use crate::grid::clues::Clue;
use crate::grid::inquiry::Inquiry;
use crate::grid::{Cell, Clues, Puzzle, SolveError};

/// With rules missing, a puzzle can be far harder to refute. They are named only if it takes fewer dead ends than this.
const MOST_FAILURES_FOR_RULES: u64 = 10_000;
/// The same, where no clue is to blame and the rules are all that there is to say.
const MOST_FAILURES_FOR_RULES_ALONE: u64 = 500_000;

/// Clues that cannot all hold, though they could without any one of them. If there is one typo, it is among these.
///
/// It displays as, for instance, `these cannot all hold: r1c1 = 5; r1c8 = 5; the rule for row 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConflictingClues {
    clues: Vec<String>,
    cells: Vec<Cell>,
    rules: Vec<String>,
}

impl ConflictingClues {
    /// The clues, in words. There are none if the rules alone have no solution.
    pub fn clues(&self) -> &[String] {
        &self.clues
    }

    /// The cells of those clues that are on a cell.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A minimal set of named rules that these clues break. It is empty if finding one would take a long search.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }
}

impl fmt::Display for ConflictingClues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.clues.clone();
        match &self.rules[..] {
            [] => {}
            [rule] => parts.push(format!("the rule for {rule}")),
            rules => parts.push(format!("the rules for {}", rules.join(", "))),
        }
        match &parts[..] {
            [] => f.write_str("the rules cannot be met"),
            [only] => write!(f, "this cannot hold: {only}"),
            _ => write!(f, "these cannot all hold: {}", parts.join("; ")),
        }
    }
}

pub(super) fn find(puzzle: &dyn Puzzle, inquiry: &mut Inquiry<'_>) -> Result<Option<ConflictingClues>, SolveError> {
    let clues = &inquiry.instance.clues;
    let suspect = |&number: &usize| match clues.list[number].fact() {
        Some((var, values)) => Suspect::assumption("", var, values),
        None => Suspect::constraints("", clues.list[number].constraints().iter().copied()),
    };
    // Later suspects are favoured, and nothing is plainer than one value given twice in a group.
    let mut order: Vec<usize> = (0..clues.list.len()).collect();
    let repeat = repeated_given(clues);
    order.sort_by_key(|number| repeat.is_some_and(|pair| pair.contains(number)));

    let suspects: Vec<Suspect> = order.iter().map(suspect).collect();
    // A constraint must be in the model to be suspected, but a clue on a cell must not be assumed.
    inquiry.in_force = clues.list.iter().map(|clue| clue.cell().is_none()).collect();
    let Some(places) = inquiry.ask(|search, _| search.conflict(&suspects))? else { return Ok(None) };
    let mut guilty: Vec<usize> = places.iter().map(|&place| order[place]).collect();
    guilty.sort_unstable();

    let cells: Vec<Cell> = guilty.iter().filter_map(|&number| inquiry.clues().list[number].place()).collect();
    let rules = rules_nearest_last(inquiry.clues(), &cells);
    inquiry.in_force = (0..order.len()).map(|number| guilty.contains(&number)).collect();
    let patience = if guilty.is_empty() { MOST_FAILURES_FOR_RULES_ALONE } else { MOST_FAILURES_FOR_RULES };
    let broken = inquiry.ask_briefly(patience, |search, _| search.conflict(&rules))?.flatten();
    let words = Words::new(puzzle, inquiry.clues());
    Ok(Some(ConflictingClues {
        clues: guilty.iter().map(|&number| words.clue(number)).collect(),
        cells,
        rules: broken.into_iter().flatten().map(|place| plain(rules[place].name())).collect(),
    }))
}

/// The named rules, in order of how many of these cells they cover, so that the nearest are favoured.
fn rules_nearest_last(clues: &Clues, cells: &[Cell]) -> Vec<Suspect> {
    let vars: HashSet<_> = cells.iter().filter_map(|&cell| clues.cells.get(cell).copied()).collect();
    let mut covered: HashMap<&str, usize> = HashMap::new();
    for (id, name) in clues.rules.constraints().filter_map(|id| Some((id, clues.rules.constraint_name(id)?))) {
        let most = covered.entry(name).or_default();
        *most = clues.rules.scope(id).iter().filter(|var| vars.contains(var)).count().max(*most);
    }
    let mut rules = Suspect::named_constraints(&clues.rules);
    rules.sort_by_key(|rule| covered[rule.name()]);
    rules
}

/// The numbers of two givens that have the same value in a group whose cells must differ.
fn repeated_given(clues: &Clues) -> Option<[usize; 2]> {
    let givens = clues.list.iter().enumerate().filter_map(|(number, clue)| match *clue {
        Clue::Given { var, value, .. } => Some((var, (number, value))),
        _ => None,
    });
    let givens: HashMap<_, _> = givens.collect();
    clues.all_different_groups().find_map(|id| {
        let mut seen = HashMap::new();
        let scope = clues.model().scope(id);
        scope
            .iter()
            .filter_map(|var| givens.get(var))
            .find_map(|&(number, value)| Some([seen.insert(value, number)?, number]))
    })
}
