//! Wings: a cell with two digits, beside N cells of a unit that have N + 1 (an *almost locked set*).
//!
//! The cell has X and Z. If it is X, and sees every X of the set, then the set is left N digits and needs its Z. So
//! the cell or the set has Z, and a cell that sees all their Zs loses it.

use crate::grid::{Cell, Digits, Finding, PencilMarks, Unit, list};

/// The easiest wing whose set has N cells.
pub(super) fn wing<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    let mut sets: Vec<(&Unit, Vec<Cell>)> = Vec::new();
    for unit in marks.units() {
        sets.extend(marks.subsets(unit, N, N + 1).into_iter().map(|set| (unit, set)));
    }
    sets.sort_by_key(|(_, set)| !has_only_pairs(marks, set));
    sets.iter().find_map(|(unit, set)| marks.digits_of(set).iter().find_map(|x| beside(marks, unit, set, x)))
}

fn has_only_pairs(marks: &PencilMarks, cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| marks.digits(cell).len() == 2)
}

fn beside(marks: &PencilMarks, unit: &Unit, set: &[Cell], x: Digits) -> Option<Finding> {
    let having = |digit| Vec::from_iter(set.iter().copied().filter(|&cell| marks.digits(cell).contains(digit)));
    marks.seeing(&having(x), x).into_iter().find_map(|cell| {
        let z = marks.digits(cell) - x;
        let digits = marks.digits_of(set);
        let tips = (z.len() == 1 && digits.contains(z)).then(|| [vec![cell], having(z)].concat())?;
        let losers = marks.seeing(&tips, z);
        losers.first()?;
        let (name, rating) = match set.len() {
            2 if has_only_pairs(marks, set) => ("XY-wing", 4.2),
            2 => ("XYZ-wing", 4.4),
            3 => ("WXYZ-wing", 5.5),
            4 => ("VWXYZ-wing", 6.3),
            _ => ("UVWXYZ-wing", 6.6),
        };
        let [x, z_name, rest] = [x, z, digits - x - z].map(|digits| marks.name(digits, "and"));
        let (tips, members) = (list(tips, "or"), list(set, "and"));
        let reason = format!("{tips} is {z_name}, or else {cell} = {x}, which leaves {members} only {rest}");
        let finding = Finding::new(name, rating, reason).removing(&losers, z);
        Some(finding.citing(&[cell]).citing(set).citing_unit(unit, Digits::default()))
    })
}
