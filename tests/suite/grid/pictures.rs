use dwindle::Rng;
use dwindle::grid::{Badge, Borders, Cell, Colour, Direction, Grid, Link, Mark, Picture, Ruling, Side, Stroke};

use super::cells;

#[track_caller]
fn assert_draws(picture: &Picture, lines: &[&str]) {
    assert_eq!(picture.to_string().lines().collect::<Vec<_>>(), lines, "\n{picture}");
}

#[test]
fn boxes_are_compact_and_givens_stand_out() {
    let mut picture = Picture::new(2, 4);
    picture.boxes(2, 2);
    picture.alphabet(1, "AB".chars());
    picture.given(Cell::new(0, 0), 2);
    picture.solution(Some(&Grid::filled(2, 4, 1)));
    picture.differences(&Grid::from_fn(2, 4, |cell| (1..=cell.column() as i32 * cell.row() as i32).into()));
    assert_draws(
        &picture,
        &["┌─────┬────────────┐", "│ B A │   A    A   │", "│ A A │ {AB} {AB3} │", "└─────┴────────────┘"],
    );
    assert!(picture.to_ansi().contains("\x1b[1mB\x1b[0m \x1b[36mA\x1b[0m"));
}

#[test]
fn a_cage_is_told_from_the_regions_that_it_crosses() {
    let mut picture = Picture::new(2, 2);
    picture.boxes(2, 1);
    picture.cage(&cells("r1c2 r1c1"), 12);
    picture.cage(&cells("r1c1 r2c1"), 7);
    assert_draws(&picture, &["┏12━┳━━━┓", "┃ . ┇ . ┃", "┠───╂───┨", "┃ . ┃ . ┃", "┗━━━┻━━━┛", "cage 7: r1c1 r2c1"]);
}

#[test]
fn a_chevron_points_at_the_lesser_cell() {
    let mut picture = Picture::new(2, 2);
    for pair in ["r1c1 r1c2", "r2c2 r2c1", "r1c1 r2c1", "r2c2 r1c2", "r2c2 r1c1"].map(cells) {
        picture.between(pair[0], pair[1], Mark::Less);
    }
    assert_draws(&picture, &["┌───────┐", "│ . < . │", "│ ∧   ∨ │", "│ . > . │", "└───────┘", "r2c2 < r1c1"]);
}

#[test]
fn outside_clues_lean_on_the_grid() {
    let mut picture = Picture::new(1, 2);
    picture.outside(Side::Top, 0, [1, 2]);
    picture.outside(Side::Top, 1, [3]);
    picture.outside(Side::Left, 0, [4, 5]);
    picture.outside(Side::Right, 0, [6]);
    picture.outside(Side::Bottom, 1, [7]);
    assert_draws(&picture, &["      1", "      2 3", "    ┌─────┐", "4 5 │ . . │ 6", "    └─────┘", "        7"]);
}

/// Draws something at random, with `text` wherever text can go.
fn scribble(picture: &mut Picture, all: &[Cell], text: &str, rng: &mut Rng) {
    let path: Vec<Cell> = (0..=rng.below(3)).map(|_| all[rng.below(all.len() as u64) as usize]).collect();
    let (cell, value, pick) = (path[0], rng.next_u64() as i32 >> rng.below(32), rng.below(4) as usize);
    let strokes = [Stroke::Arrow, Stroke::Thin, Stroke::Between, Stroke::Band(Colour::Green)];
    match rng.below(15) {
        0 => picture.title(text),
        1 => picture.note(text),
        2 => picture.alphabet(value, text.chars()),
        3 => picture.given(cell, value),
        4 => picture.candidates(cell, 0..value % 20),
        5 => picture.sums(cell, Some(value), None),
        6 => picture.label(cell, text),
        7 => picture.cage(&path, text),
        8 => picture.between(cell, path[path.len() - 1], Mark::Text(text.to_owned())),
        9 => picture.corner(cell, text),
        10 => picture.line(text, &path, strokes[pick]),
        11 => picture.outside(Side::ALL[pick], cell.row().min(cell.column()), text.split(' ')),
        12 => picture.diagonal_clue(cell, Direction::UpLeft, text),
        13 => picture.black_with(cell, value),
        _ => picture.badge(cell, [Badge::Circle, Badge::Square, Badge::Minimum, Badge::Maximum][pick]),
    }
}

#[test]
fn whatever_is_drawn_renders_and_text_stays_text() {
    let texts =
        ["", "X", "<b>", "\x1b[2J", "</text><b a=\"&b;", "one\ntwo \u{202e}\u{9b}\0 and a good many more words"];
    let mut rng = Rng::new(1);
    for _ in 0..400 {
        let (rows, columns) = (1 + rng.below(3) as usize, 1 + rng.below(3) as usize);
        let badge = Grid::with_holes(rows, columns, |cell| (cell == Cell::new(0, 0) || rng.below(5) > 0).then_some(()));
        let mut picture = Picture::shaped_like(&badge);
        for _ in 0..rng.below(10) {
            scribble(&mut picture, &badge.cells().collect::<Vec<_>>(), texts[rng.below(6) as usize], &mut rng);
        }
        let svg = picture.to_svg();
        for rendering in [&picture.to_string(), &svg] {
            assert!(!rendering.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{rendering}");
        }
        assert!(!["<b", "&b", "NaN", "inf"].iter().any(|bad| svg.contains(bad)), "{svg}");
    }
}

#[test]
fn a_sheet_gives_every_picture_the_room_of_the_largest() {
    // A cell is 48 pixels, and a picture has a quarter of a cell on each side.
    let sheet = Picture::sheet_to_svg(&[Picture::new(1, 3), Picture::new(2, 1), Picture::new(1, 1)], 2);
    assert!(sheet.contains(r#"width="336" height="240""#), "{sheet}");
    let places: Vec<_> = sheet.lines().filter_map(|line| line.strip_prefix("<g transform=\"translate")).collect();
    assert_eq!(places, ["(12 12)\">", "(180 12)\">", "(12 132)\">"]);
}

#[test]
fn a_black_cell_can_bear_a_number() {
    let mut picture = Picture::new(1, 3);
    picture.black_with(Cell::new(0, 0), 3);
    picture.black(Cell::new(0, 2));
    assert_draws(&picture, &["┌───────────┐", "│█3█  .  ███│", "└───────────┘"]);
    assert!(picture.to_svg().contains(r##"fill="#fff">3<"##));
}

#[test]
fn a_loop_runs_under_pearls_and_past_arrows() {
    let mut picture = Picture::new(2, 3);
    picture.pearl(Cell::new(0, 0), true);
    picture.arrow(Cell::new(0, 2), Direction::Down, 1);
    picture.exits(Some(&Grid::from_rows([[6, 12, 0], [3, 9, 0]]).unwrap()));
    assert_draws(&picture, &["┌───────────┐", "│ ●━━━┓   1↓│", "│ ┃   ┃     │", "│ ┗━━━┛   . │", "└───────────┘"]);
    assert!(picture.to_svg().contains(r#"d="M24 24L72 24M24 24L24 72M72 24L72 72M24 72L72 72""#));
}

#[test]
fn a_loop_along_borders_joins_the_dots() {
    let mut picture = Picture::new(1, 2);
    picture.ruling(Ruling::Dots);
    picture.given(Cell::new(0, 1), 1);
    picture.borders(&Borders::parting(&Grid::from_rows([[1, 0]]).unwrap(), &0));
    assert_draws(&picture, &["┏━━━┓   ·", "┃   ┃ 1", "┗━━━┛   ·"]);
}

#[test]
fn bridges_end_at_rings() {
    let mut picture = Picture::new(1, 3);
    picture.ruling(Ruling::Bare);
    let ends = [Cell::new(0, 0), Cell::new(0, 2)];
    for cell in ends {
        picture.badge(cell, Badge::Ring);
        picture.given(cell, 2);
    }
    picture.link(Link::new(ends[0], ends[1]).unwrap(), 2);
    assert_eq!(picture.to_string().trim(), "(2)═════(2)");
    assert!(picture.to_svg().contains(r#"d="M24 18.7L120 18.7M24 29.3L120 29.3""#));
}

#[test]
fn marks_add_up() {
    let [wall, tapa, ringed] = [0, 1, 2].map(|column| Cell::new(0, column));
    let mut picture = Picture::new(1, 3);
    picture.black(wall);
    picture.arrow(wall, Direction::Left, 2);
    picture.text(tapa, "1 3");
    picture.candidates(tapa, [0, 1]);
    picture.arrow(ringed, Direction::Up, 4);
    picture.badge(ringed, Badge::Ring);
    picture.badge(ringed, Badge::Square);
    picture.tint(ringed, Colour::Blue);
    picture.tint(ringed, Colour::Green);
    let grid = ["┌───────────────────┐", "│█2←█  1 3{01}  (4↑)│", "└───────────────────┘"];
    assert_draws(&picture, &[&grid[..], &["blue cells: r1c3", "green cells: r1c3", "square: r1c3"]].concat());
    let svg = picture.to_svg();
    assert!([r##"fill="#fff">2<"##, ">1 3<", ">0<", ">4<", "#b5d8f7", "#a8e6a3"].iter().all(|part| svg.contains(part)));
}
