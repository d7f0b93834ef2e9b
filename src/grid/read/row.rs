//! Cutting a row into cells. Every kind of puzzle and every form of file has its rows cut here.

use std::sync::LazyLock;

/// One way to cut a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// At each separator, as a spreadsheet or a table writes it. An empty field is a blank.
    Fields(char),
    /// At spaces alone, so that a cell may hold a comma or a bar.
    Spaces,
    /// At any run of spaces, separators and bars.
    Words,
    /// One character a cell, perhaps in boxes of equal width.
    Symbols,
}

impl Cut {
    /// In the order in which they are tried.
    pub(super) const ALL: [Self; 7] = [
        Self::Fields(';'),
        Self::Fields('\t'),
        Self::Fields(','),
        Self::Fields('|'),
        Self::Spaces,
        Self::Words,
        Self::Symbols,
    ];

    /// The cells, if this way gives so many.
    pub(super) fn exactly(self, row: &str, count: usize) -> Option<Vec<&str>> {
        let mut cells = self.apply(row)?;
        // A spreadsheet pads every row to the widest.
        while cells.len() > count && cells.last() == Some(&"") {
            cells.pop();
        }
        (cells.len() == count).then_some(cells)
    }

    fn apply(self, row: &str) -> Option<Vec<&str>> {
        if matches!(self, Self::Fields(separator) if !row.bytes().any(|byte| char::from(byte) == separator)) {
            return None;
        }
        let row = without_brackets(row);
        match self {
            Self::Fields(separator) => fields(row, separator),
            Self::Spaces | Self::Words if has_exponent(row) => Some(gathered(words(row).map(content))),
            Self::Spaces => Some(gathered(row.split_whitespace())),
            Self::Words | Self::Symbols if has_empty_field(row) => None,
            Self::Words => Some(gathered(words(row))),
            Self::Symbols => {
                let mut widths = words(row).map(|word| word.chars().count());
                let first = widths.next()?;
                let symbols = words(row).flat_map(|word| word.split_inclusive(|_| true));
                widths.all(|width| width == first).then(|| gathered(symbols))
            }
        }
    }
}

/// Some cells, in a list that a usual row does not outgrow.
fn gathered<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut list = Vec::with_capacity(16);
    list.extend(cells);
    list
}

/// Cuts a row into so many cells, if it has that many.
///
/// Cells are parted by spaces, tabs, commas, semicolons or bars, and cells of one character need not be parted at
/// all. Quotes around a cell and brackets around the row are dropped. Between two separators is an empty cell.
///
/// ```
/// use dwindle::grid::split_row;
///
/// assert_eq!(split_row("1 . | . 12", 4).unwrap(), ["1", ".", ".", "12"]);
/// assert_eq!(split_row("1;;\"4,\";12;;", 4).unwrap(), ["1", "", "4,", "12"]);
/// assert_eq!(split_row("1. .2", 4).unwrap(), ["1", ".", ".", "2"]);
/// assert_eq!(split_row("1 . 12", 4), None);
/// ```
pub fn split_row(row: &str, cells: usize) -> Option<Vec<&str>> {
    let has_separators = |cells: &Vec<&str>| cells.iter().any(|cell| cell.contains(is_gap));
    let mut cuts = Cut::ALL.into_iter().filter_map(|cut| Some((cut, cut.exactly(row, cells)?)));
    cuts.find(|(cut, cells)| *cut != Cut::Spaces || !has_separators(cells)).map(|(_, cells)| cells)
}

/// The cells of a row whose length is not known.
pub(crate) fn likely_cells(row: &str) -> Vec<&str> {
    let words = || Cut::Words.apply(row).unwrap_or_else(|| words(row).collect());
    let cells = Cut::ALL[..4].iter().find_map(|cut| cut.apply(row)).unwrap_or_else(words);
    if cells.iter().all(|cell| cell.len() <= 1) {
        return cells;
    }
    // No sudoku has fewer than four cells in a row, or more boxes across than a box has columns.
    let across = cells.iter().filter(|cell| !cell.is_empty()).count();
    let are_boxes = across < 4 || cells.iter().all(|cell| cell.is_empty() || cell.len() >= across.min(9));
    let are_candidates = across >= 4 && cells.iter().all(|cell| Some(*cell) == "123456789".get(..across));
    let bytes = |cells: &[&str]| cells.iter().map(|cell| cell.len()).sum::<usize>();
    let is_packed =
        |symbols: &Vec<&str>| bytes(symbols) == bytes(&cells) && (symbols.len() >= cells.len() || cells[0].len() >= 4);
    (are_boxes && !are_candidates).then(|| Cut::Symbols.apply(row)).flatten().filter(is_packed).unwrap_or(cells)
}

/// The runs of text between spaces, separators, bars and quotes.
pub(crate) fn words(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split(is_gap).filter(|word| !word.is_empty())
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"') || is_bar(symbol)
}

pub(crate) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

/// Whether a line is drawn with strokes alone. `-----` may yet be a row of blanks, which its grid decides.
pub(crate) fn is_frame(line: &str) -> bool {
    let is_drawn = || {
        ["--", "==", "__", "**", "-+", "-|-", "-:"].iter().any(|stroke| line.contains(stroke))
            || line.contains(|symbol| matches!(symbol, '\u{2500}'..='\u{257f}'))
    };
    // Dots and quotes round off the corners of a grid of candidates.
    line.chars().all(|symbol| matches!(symbol, '-' | '=' | '_' | '*' | '+' | ':' | '.' | '\'') || is_gap(symbol))
        && if line.contains(['.', '\'']) { line.contains("---") } else { is_drawn() }
}

fn fields(row: &str, separator: char) -> Option<Vec<&str>> {
    let row = if separator == '|' { row.trim().strip_prefix('|')?.strip_suffix('|')? } else { row };

    let mut is_quoted = false;
    let fields = row.split(|symbol| {
        is_quoted ^= symbol == '"';
        symbol == separator && !is_quoted
    });
    let fields = gathered(fields.map(content));
    let is_cell = |field: &&str| !field.contains(|symbol: char| symbol.is_whitespace() || is_bar(symbol));
    (fields.len() > 1 && fields.iter().all(is_cell)).then_some(fields)
}

/// What stands between a spreadsheet's separators, even if it is no cell.
pub(crate) fn any_fields(row: &str) -> Vec<&str> {
    row.split([',', ';', '\t']).map(content).collect()
}

/// A data frame writes 5 as 5.0, and a blank in several ways. A spreadsheet may write 12 as 1.2E+01.
fn content(field: &str) -> &str {
    static NUMBERS: LazyLock<Vec<String>> = LazyLock::new(|| (0..=u8::MAX).map(|number| number.to_string()).collect());
    let field = field.trim_matches([' ', '\t', '"', '\'']);
    match if field == "|" { field } else { field.trim_matches(['|', ' ']) } {
        "NA" | "NaN" | "nan" | "None" | "null" => "",
        field
            if has_exponent(field)
                && let Ok(number) = field.parse::<f64>()
                && f64::from(number as u8) == number =>
        {
            &NUMBERS[number as usize]
        }
        field => field.strip_suffix(".0").filter(|whole| whole.parse::<i8>().is_ok()).unwrap_or(field),
    }
}

/// Whether some text has a small number in scientific notation.
pub(crate) fn has_exponent(text: &str) -> bool {
    text.as_bytes().windows(4).any(|part| matches!(part, [b'0'..=b'9', b'E' | b'e', b'+', b'0']))
}

/// Whether a field before the last is empty, so that it would be lost between words.
fn has_empty_field(row: &str) -> bool {
    let row = row.trim_end_matches(is_gap);
    row.contains([',', ';']) && row.split([',', ';']).any(|field| words(field).next().is_none())
}

fn without_brackets(row: &str) -> &str {
    let list = row.trim().trim_end_matches(',').strip_prefix(['[', '(', '{']);
    let inside = list.and_then(|list| list.strip_suffix([']', ')', '}']));
    inside.filter(|inside| !inside.contains([']', ')', '}'])).unwrap_or(row)
}

/// Some text without the `#` or `//` comment at its end.
pub(crate) fn without_comment(text: &str) -> &str {
    const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];
    let starts_comment = |&(place, byte): &(usize, u8)| match byte {
        b'#' => !SPREADSHEET_ERRORS.iter().any(|error| text[place..].starts_with(error)),
        b'/' => text[place..].starts_with("//") && !text[..place].ends_with(':'),
        _ => false,
    };
    let may_have_one = text.contains('#') || text.contains('/');
    may_have_one
        .then(|| text.bytes().enumerate().find(starts_comment))
        .flatten()
        .map_or(text, |(place, _)| &text[..place])
}
