//! Sudoku with any other rules. It has no plain grid of its own: its rules are typed under any sudoku.

use super::description::Description;
use super::solo::GAME_ID;

pub(super) const DESCRIPTION: Description = Description { game_id: GAME_ID, ..Description::NOTHING };
