//! The forms that are one string. One may stand on a line, in a field of a table, or in JSON.

mod form;
mod fpuzzles_link;
mod game_id;
mod killer;

pub(super) use form::StringForm;

/// In the order in which they are tried.
const FORMS: &[StringForm] = &[killer::SUMOCUE, fpuzzles_link::FORM, game_id::FORM, killer::FORUM];

/// The form that a word is in.
pub(super) fn recognise(word: &str) -> Option<&'static StringForm> {
    FORMS.iter().find(|form| (form.recognise)(word))
}
