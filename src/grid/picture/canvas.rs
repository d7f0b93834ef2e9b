//! A sheet of styled characters.

/// How a character is shown on a terminal that has colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Plain,
    Given,
    Solved,
    Open,
}

impl Style {
    fn escape(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Given => "\x1b[1m",
            Self::Solved => "\x1b[36m",
            Self::Open => "\x1b[33m",
        }
    }
}

/// Lines that grow to hold whatever is written on them.
#[derive(Default)]
pub(super) struct Canvas {
    lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    pub(super) fn write(&mut self, y: usize, x: usize, text: &str, style: Style) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + length(text)), (' ', Style::Plain));
        for (place, character) in line[x..].iter_mut().zip(text.chars()) {
            *place = (harmless(character), style);
        }
    }

    /// Writes a line below all the others.
    pub(super) fn append(&mut self, text: &str, style: Style) {
        self.write(self.lines.len(), 0, text, style);
    }

    pub(super) fn render(&self, ansi: bool) -> String {
        let mut text = String::new();
        for line in &self.lines {
            for run in line.chunk_by(|a, b| a.1 == b.1) {
                let escape = if ansi { run[0].1.escape() } else { "" };
                text += escape;
                text.extend(run.iter().map(|&(character, _)| character));
                text += if escape.is_empty() { "" } else { "\x1b[0m" };
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }
}

pub(super) fn length(text: &str) -> usize {
    text.chars().count()
}

/// Replaces a character that a terminal would obey, that reorders its neighbours, or that XML forbids.
pub(in crate::grid) fn harmless(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
