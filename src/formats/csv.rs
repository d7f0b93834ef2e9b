//! One row of a table, as spreadsheets quote it.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

const SEPARATORS: [u8; 3] = *b",;\t";

thread_local! {
    /// One for each separator. Building a parser takes far longer than reading a row.
    static PARSERS: RefCell<[Reader; 3]> =
        RefCell::new(SEPARATORS.map(|separator| ReaderBuilder::new().delimiter(separator).build()));
}

pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

/// Whether a row has nothing in any field.
pub(super) fn is_empty(row: &str) -> bool {
    words(row).next().is_none()
}

/// The words of a row, whatever separates or quotes them.
pub(super) fn words(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// The first separator that is not inside quotes, if the row has several fields.
pub(super) fn separator(row: &str) -> Option<char> {
    // Only a quote at the start of a field opens one.
    let step = if row.starts_with('"') { 2 } else { 1 };
    row.split('"').step_by(step).flat_map(str::chars).find(|&symbol| is_separator(symbol))
}

/// The fields of a row, without their quotes.
pub(super) fn fields(row: &str) -> Vec<Cow<'_, str>> {
    fields_between(row, separator(row).unwrap_or(','))
}

/// Whether a field opens a quote, which a later line must close.
pub(super) fn is_unclosed(row: &str) -> bool {
    let opens_field = |(place, _)| place == 0 || row[..place].ends_with(is_separator);
    row.matches('"').count() % 2 == 1 && row.match_indices('"').any(opens_field)
}

pub(super) fn fields_between(row: &str, separator: char) -> Vec<Cow<'_, str>> {
    if !row.contains('"') {
        return row.split(separator).map(Cow::from).collect();
    }
    PARSERS.with_borrow_mut(|parsers| {
        let parser = &mut parsers[SEPARATORS.iter().position(|&known| char::from(known) == separator).unwrap_or(0)];
        parser.reset();
        let (mut rest, mut fields) = (row.as_bytes(), Vec::new());
        let (mut field, mut length) = (vec![0; row.len()], 0);
        loop {
            let (outcome, read, written) = parser.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match outcome {
                // The next call has no input, which ends the last field.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(String::from_utf8_lossy(&field[..std::mem::take(&mut length)]).into_owned().into());
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hide_separators_and_quotes() {
        assert_eq!(fields(r#""a;b","say ""1,2""",,"""#), ["a;b", r#"say "1,2""#, "", ""]);
        assert_eq!(fields(r#""3,";é;"cut"#), ["3,", "é", "cut"]);
        assert_eq!(fields("5\"\t\t"), ["5\"", "", ""]);
        assert_eq!(fields("5\""), ["5\""]);
    }
}
