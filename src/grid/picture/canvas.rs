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

/// A row and a column of the canvas.
pub(super) type Position = (usize, usize);

/// A kind of straight line.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) across: char,
    pub(super) upright: char,
    /// How its ends join others: 0 not at all, 1 lightly, 2 heavily.
    pub(super) weight: u8,
}

/// By the weights of the arms: a string for each up and down, a character for each left and right.
const JUNCTIONS: [&str; 9] = [
    " ╶╺╴─╼╸╾━",
    "╷┌┍┐┬┮┑┭┯",
    "╻┎┏┒┰┲┓┱┳",
    "╵└┕┘┴┶┙┵┷",
    "│├┝┤┼┾┥┽┿",
    "╽┟┢┧╁╆┪╅╈",
    "╹┖┗┚┸┺┛┹┻",
    "╿┞┡┦╀╄┩╃╇",
    "┃┠┣┨╂╊┫╉╋",
];

#[derive(Clone, Copy)]
struct Spot {
    character: char,
    style: Style,
    /// The weights of the lines that leave it up, down, left and right.
    arms: [u8; 4],
}

/// Rows that grow to hold whatever is written on them.
#[derive(Default)]
pub(super) struct Canvas {
    rows: Vec<Vec<Spot>>,
}

impl Canvas {
    pub(super) fn write(&mut self, (y, x): Position, text: &str, style: Style) {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        for (x, character) in (x..).zip(text.chars()) {
            self.put((y, x), harmless(character), style);
        }
    }

    /// Draws to the right or downwards, and joins the lines that end at the same places.
    pub(super) fn draw(&mut self, [start, end]: [Position; 2], line: Line, style: Style) {
        for y in start.0 + 1..end.0 {
            self.put((y, start.1), line.upright, style);
        }
        for x in start.1 + 1..end.1 {
            self.put((start.0, x), line.across, style);
        }
        if line.weight == 0 {
            return;
        }
        let arms = if start.1 == end.1 { [(start, 1), (end, 0)] } else { [(start, 3), (end, 2)] };
        for (position, arm) in arms {
            let spot = self.put(position, ' ', style);
            spot.arms[arm] = line.weight;
            let [up, down, left, right] = spot.arms.map(usize::from);
            spot.character = JUNCTIONS[up * 3 + down].chars().nth(left * 3 + right).expect("there are three weights");
        }
    }

    fn put(&mut self, (y, x): Position, character: char, style: Style) -> &mut Spot {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), Spot { character: ' ', style: Style::Plain, arms: [0; 4] });
        row[x] = Spot { character, style, ..row[x] };
        &mut row[x]
    }

    /// Writes a row below all the others.
    pub(super) fn append(&mut self, text: &str, style: Style) {
        self.write((self.rows.len(), 0), text, style);
    }

    pub(super) fn render(&self, ansi: bool) -> String {
        let mut text = String::new();
        for row in &self.rows {
            for run in row.chunk_by(|a, b| a.style == b.style) {
                let escape = if ansi { run[0].style.escape() } else { "" };
                text += escape;
                text.extend(run.iter().map(|spot| spot.character));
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
