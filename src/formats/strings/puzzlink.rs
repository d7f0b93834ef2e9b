//! A link to puzz.link, or to another host of its editor.

use super::form::StringForm;
use crate::formats::puzzlink::{Address, is_address};
use crate::formats::{AnyPuzzle, Cause, Kind, Line, ReadError};

pub(super) const FORM: StringForm = StringForm { recognise: is_address, read: |line, _| read(line) };

fn read(line: Line<'_>) -> Result<AnyPuzzle, ReadError> {
    let address = Address::parse(line)?;
    let mut known = Kind::ALL.iter().filter_map(|kind| kind.description().puzzlink.as_ref());
    let Some(form) = known.find(|form| form.names.contains(&address.name)) else {
        return Err(line.error(Cause::UnknownRule(format!("{:.40}", address.name))));
    };
    let mut body = address.body(form.harmless_flags)?;
    let puzzle = (form.read)(&mut body)?;
    body.finish().map(|()| puzzle)
}
