//! What the bars between a grid's cells say about its boxes.

use crate::sudoku::{BoardError, Shape};

/// How many cells lie between each bar and the next, if a row of `size` cells has bars inside it.
pub(super) fn widths_between_bars(row: &str, size: usize) -> Option<Vec<usize>> {
    let parts = row.split(['|', '│', '┃', '║']).filter(|part| !part.trim().is_empty());
    parts.clone().nth(1)?;
    let words: Vec<_> = parts.clone().map(|part| part.split_whitespace().count()).collect();
    let symbols = parts.map(|part| part.chars().filter(|symbol| !symbol.is_whitespace()).count()).collect();
    [words, symbols].into_iter().find(|widths| widths.iter().sum::<usize>() == size)
}

/// The boxes that all the rows show, or else the usual ones. `barred` has the widths of each row that has bars.
pub(super) fn shape(barred: &[&[usize]], size: usize) -> Result<Shape, BoardError> {
    let sharing = |widths: &[usize]| barred.iter().filter(|&&other| other == widths).count();
    match barred.iter().max_by_key(|widths| sharing(widths)) {
        Some(widths) if barred.len() > 2 && 2 * sharing(widths) <= barred.len() => Err(BoardError::IrregularBars),
        Some(widths) if sharing(widths) == size && widths.iter().all(|&width| width == widths[0] && width > 1) => {
            Shape::new(widths.len(), widths[0])
        }
        _ => Shape::of_size(size),
    }
}
