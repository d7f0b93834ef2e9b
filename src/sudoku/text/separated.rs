//! A row in which an empty field is a blank: CSV, a printed list, or a table with a bar after every cell.

use crate::grid::without_comment;

/// The cells of such a row, or `None` if the line is not one.
pub(crate) fn separated_cells(line: &str) -> Option<Vec<&str>> {
    let line = without_comment(line).trim_matches(' ');
    let list = line.strip_suffix(',').unwrap_or(line).strip_prefix(['[', '(', '{']);
    let list = list.and_then(|list| list.strip_suffix([']', ')', '}']));
    let has_commas = list.is_some() || line.contains([',', ';']);
    let (line, separators): (_, &[char]) = match list {
        Some(list) => (list, &[',']),
        None if has_commas => (line, &[',', ';']),
        None if line.contains('|') => (line.strip_prefix('|')?.strip_suffix('|')?, &['|']),
        None if line.contains('\t') => (line, &['\t']),
        None => return None,
    };
    let fields: Vec<_> = line.split(separators).map(|field| field.trim_matches([' ', '\t', '"', '\'', '|'])).collect();
    // One field for each box.
    if fields.len() == 3 && has_commas && fields.iter().all(|field| field.replace(' ', "").chars().count() == 3) {
        return Some(fields.iter().flat_map(|field| field.matches(|symbol| symbol != ' ')).collect());
    }
    // Tabs and bars also stand between boxes, and tabs indent.
    let are_cells = has_commas && fields.len() > 1
        || fields.len() >= 4
            && fields.iter().all(|field| field.len() <= 2 && *field != "--")
            && !has_spare_tabs(&fields);
    are_cells.then(|| fields.into_iter().map(cell).collect())
}

/// A data frame writes 5 as 5.0, and a blank in several ways.
pub(crate) fn cell(field: &str) -> &str {
    match field {
        "NaN" | "nan" | "None" | "null" => "",
        _ => field.strip_suffix(".0").unwrap_or(field),
    }
}

/// A row that writes its blanks has no other use for an empty field.
fn has_spare_tabs(fields: &[&str]) -> bool {
    fields.iter().any(|field| field.is_empty())
        && fields.iter().any(|field| matches!(*field, "0" | "."))
        && fields.len() != 9
        && fields.len() < 16
}
