//! A line that holds one of the [forms that are one string](crate::formats::strings).

use super::context::Context;
use super::form::{Form, Started};
use crate::formats::line::Line;
use crate::formats::record::Body;
use crate::formats::{harmless, strings};

pub(super) const FORM: Form = Form { recognise: |line, _| strings::find(line).map(|_| line), start, interrupts: true };

/// After a number or a few words, as in `Game ID: 3:f_6,a6a6a6`.
pub(super) const LABELLED: Form = Form { recognise: |line, _| strings::after_label(line), start, interrupts: true };

fn start(line: Line<'_>, text: &str, context: &mut Context) -> Started {
    let found = strings::find(text)?;
    context.add_to_list(line, Body::String(found.form, found.text));
    context.records.doubt_last(harmless::of_remark(line, found.remark));
    if strings::after_label(found.remark).is_some() {
        context.records.note_skipped(line);
    }
    None
}
