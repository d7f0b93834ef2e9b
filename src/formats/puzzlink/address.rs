//! Taking an address apart.

use super::body::Body;
use crate::formats::{Cause, Line, ReadError};
use crate::grid::{MAX_SIDE, check_size};

/// What follows the `?`: `KIND/[v:VARIANT/][FLAGS/]COLUMNS/ROWS/BODY`.
pub(crate) struct Address<'a> {
    line: Line<'a>,
    /// What the editor calls the kind.
    pub(crate) name: &'a str,
    rest: &'a str,
}

/// The editor's page is `p` or `p.html` on every host.
fn query(word: &str) -> Option<&str> {
    let (page, query) = word.split_once('?')?;
    (page.ends_with("/p") || page.ends_with("/p.html")).then_some(query)
}

pub(crate) fn is_address(word: &str) -> bool {
    query(word).is_some()
}

impl<'a> Address<'a> {
    pub(crate) fn parse(line: Line<'a>) -> Result<Self, ReadError> {
        let query = query(line.text).ok_or_else(|| line.malformed("expected the address of a puzzle"))?;
        let (name, rest) = query.split_once('/').unwrap_or((query, ""));
        let name = ["_edit", "_play"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name);
        Ok(Self { line, name, rest })
    }

    /// Reads up to the body. Any flag but the `harmless` ones changes the rules, and is refused.
    pub(crate) fn body(&self, harmless: &str) -> Result<Body<'a>, ReadError> {
        let (line, mut rest) = (self.line, self.rest);
        let mut field = || {
            let field;
            (field, rest) = rest.split_once('/').unwrap_or((rest, ""));
            field
        };
        let mut columns = field();
        while columns.starts_with(|symbol: char| !symbol.is_ascii_digit()) {
            if !columns.chars().all(|flag| harmless.contains(flag)) {
                return Err(line.error(Cause::UnknownRule(format!("{}/{columns:.40}", self.name))));
            }
            columns = field();
        }
        let (Ok(columns), Ok(rows)) = (columns.parse::<usize>(), field().parse::<usize>()) else {
            return Err(line.malformed("the link lacks the numbers of columns and rows"));
        };
        line.within_limit("rows or columns", MAX_SIDE, rows.max(columns))?;
        check_size(rows, columns).map_err(|error| line.bad_puzzle(error))?;
        // The editor adds a slash after a last character that a chat program would leave out of the link.
        Ok(Body::new(line, (rows, columns), rest.strip_suffix('/').unwrap_or(rest)))
    }
}
