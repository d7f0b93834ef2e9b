//! A book as one HTML document, laid out in pages.

use crate::formats::Kind;
use crate::grid::{Difficulty, escape};

/// Answers are printed smaller than puzzles, but a cage's sum must stay legible.
const MOST_ANSWERS_ON_A_PAGE: usize = 12;

/// One puzzle of a book. The pictures are SVG.
pub(super) struct Entry {
    pub(super) title: Option<String>,
    pub(super) kind: Kind,
    pub(super) grade: Option<Difficulty>,
    pub(super) puzzle: String,
    pub(super) answer: String,
}

pub(super) fn document(title: &str, entries: &[Entry], per_page: usize) -> String {
    let title = escape(title);
    let numbered = || (1..).zip(entries);
    let puzzles = Vec::from_iter(numbered().map(|(number, entry)| figure(number, &caption(entry), &entry.puzzle)));
    let answers = Vec::from_iter(numbered().map(|(number, entry)| figure(number, "", &entry.answer)));
    let (columns, rows) = layout((2 * per_page + 2).min(MOST_ANSWERS_ON_A_PAGE).max(per_page));
    let parts = [("puzzles", &*title, puzzles, per_page), ("answers", "Answers", answers, columns * rows)];

    let style = include_str!("style.css");
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{style}</style>\n</head>\n<body>\n"
    );
    let mut page = 0;
    for (class, heading, figures, per_page) in parts {
        let (columns, rows) = layout(per_page);
        for figures in figures.chunks(per_page).map(<[String]>::concat) {
            page += 1;
            html += &format!(
                "<section class=\"{class}\">\n<h1 dir=\"auto\">{heading}</h1>\n\
                 <div style=\"--columns: {columns}; --rows: {rows}\">\n{figures}</div>\n\
                 <footer>{page}</footer>\n</section>\n"
            );
        }
    }
    html + "</body>\n</html>\n"
}

/// The columns and rows that give so many squares the most room on a page, which is three wide to four high.
fn layout(count: usize) -> (usize, usize) {
    let columns = (count as f64 * 0.75).sqrt().round() as usize;
    (columns, count.div_ceil(columns))
}

fn figure(number: usize, caption: &str, svg: &str) -> String {
    format!("<figure>\n<figcaption><b>{number}</b>{caption}</figcaption>\n<div>\n{svg}</div>\n</figure>\n")
}

fn caption(Entry { title, kind, grade, .. }: &Entry) -> String {
    let title = escape(title.as_deref().unwrap_or_default());
    let grade = grade.map_or(String::new(), |grade| format!(", {grade}"));
    format!(" <bdi>{title}</bdi> <i>{kind}{grade}</i>")
}
