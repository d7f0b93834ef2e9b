//! The sections of a SadMan file that look like puzzles, and are the player's own.

use super::context::Context;
use super::form::{Form, Gathering, Rivals, Taken};
use crate::formats::line::{Line, OwnedLine};

const PLAYER_SECTIONS: [&str; 5] = ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"];

pub(super) const FORM: Form = Form {
    recognise: |line, _| PLAYER_SECTIONS.iter().any(|name| name.eq_ignore_ascii_case(line.trim())).then_some(line),
    start: |line, _, _| Some(Box::new(Section { heading: line.number, rows_left: 9 })),
    interrupts: true,
};

struct Section {
    heading: u64,
    rows_left: usize,
}

impl Gathering for Section {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        let text = line.text.trim();
        if line.number == self.heading || text.is_empty() {
            return Taken::Yes;
        }
        if text.starts_with(['[', '#'])
            || text.matches(char::is_lowercase).count() > text.len() / 3 && !text.contains("xx")
        {
            return Taken::No;
        }
        self.rows_left -= 1;
        if self.rows_left == 0 { Taken::Last } else { Taken::Yes }
    }

    fn finish(self: Box<Self>, _: &mut Context) -> Vec<OwnedLine> {
        Vec::new()
    }
}
