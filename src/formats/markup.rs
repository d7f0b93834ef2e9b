//! What e-mail and forums wrap around a pasted puzzle.

const MOST_LAYERS: usize = 16;
const CODE_TAGS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];

/// A line without the `> ` of a quotation, and without the tags of a block of code at either end.
pub(super) fn unwrap(mut text: &str) -> &str {
    for _ in 0..MOST_LAYERS {
        if !text.starts_with(['>', '[', '<']) && !text.ends_with(['>', ']']) {
            break;
        }
        match without_quote(text).or_else(|| CODE_TAGS.iter().find_map(|tag| without_tag(text, tag))) {
            Some(inside) => text = inside,
            None => break,
        }
    }
    text
}

/// A killer may start with `>` too, but never has a space after it.
fn without_quote(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('>');
    (rest.len() < text.len()).then(|| rest.strip_prefix(' ').or(rest.is_empty().then_some(rest)))?
}

fn without_tag<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(tag.len()).unwrap_or_default();
    let (before, end) = text.split_at_checked(text.len().checked_sub(tag.len())?).unwrap_or_default();
    start.eq_ignore_ascii_case(tag).then_some(after).or(end.eq_ignore_ascii_case(tag).then_some(before))
}
