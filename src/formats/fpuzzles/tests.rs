use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::grid::{Cell, Direction, Side};

const LINE: Line<'static> = Line { number: 3, text: "" };

/// A blank 4x4 with these keys.
fn puzzle(mut keys: Value) -> Value {
    keys["size"] = json!(4);
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    keys
}

fn read_json(line: Line<'_>, json: &Value) -> Result<Variant, TextError> {
    super::read_json(&super::Value::parse(Line { text: &json.to_string(), ..line })?, &mut Rest::default())
}

/// The names of what is left unread.
fn unread(json: &Value) -> Vec<String> {
    let mut rest = Rest::default();
    super::read_json(&super::Value::parse(Line { text: &json.to_string(), ..LINE }).unwrap(), &mut rest).unwrap();
    rest.unread.into_iter().map(|(name, _)| name).collect()
}

fn error(json: &Value) -> String {
    read_json(LINE, json).unwrap_err().cause().to_string()
}

fn from_link(text: &str) -> Result<Variant, TextError> {
    assert!(is_link(text), "{text}");
    match crate::formats::Reader::new(text.as_bytes()).next().unwrap().puzzle()? {
        AnyPuzzle::Sudoku(board) => Ok(Variant::new(board)),
        other => Ok(other.downcast_ref::<Variant>().unwrap().clone()),
    }
}

#[test]
fn a_link_that_repeats_a_key_is_refused() {
    let json = puzzle(json!({"odd": [{"cell": "R1C1"}]})).to_string();
    for (old, new) in [("{", r#"{"odd":[],"#), ("{", r#"{"o\u0064d":[],"#), (r#""cell""#, r#""cell":"R1C2","cell""#)] {
        let link = format!("?load={}", lz_str::compress_to_base64(json.replacen(old, new, 1).as_str()));
        assert!(from_link(&link).unwrap_err().to_string().contains("is repeated"), "{new}");
    }
}

fn samples() -> Vec<(Value, Vec<Rule>)> {
    let [a, b, c] = [(0, 0), (0, 1), (1, 1)].map(Cell::from);
    let (pair, lines) = (json!(["R1C1", "R1C2"]), json!([["R1C1", "R1C2", "R2C2"]]));
    let switches = [
        ("diagonal+", Rule::RisingDiagonal),
        ("diagonal-", Rule::FallingDiagonal),
        ("antiknight", Rule::AntiKnight),
        ("antiking", Rule::AntiKing),
        ("disjointgroups", Rule::DisjointGroups),
        ("nonconsecutive", Rule::NonConsecutive),
    ];
    let switches = switches.map(|(key, rule)| (json!({key: true}), vec![rule]));
    let clues = [
        (json!({"antiking": false, "title": "9", "ratio": [], "unheardof": [], "foglight": ["R1C1"]}), vec![]),
        (
            json!({"xv": [{"cells": pair}], "littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": "0"}]}),
            vec![],
        ),
        (json!({"killercage": [{"cells": pair, "value": "0"}]}), vec![Rule::Cage { cells: vec![a, b], sum: None }]),
        (json!({"rowindexer": [{"cells": pair, "value": ""}]}), vec![Rule::RowIndexer(a), Rule::RowIndexer(b)]),
        (json!({"zipperline": [{"lines": lines}]}), vec![Rule::Zipper(vec![a, b, c])]),
        (json!({"xsum": [{"cell": "R5C2", "value": "6"}]}), vec![Rule::XSum { side: Side::Bottom, index: 1, sum: 6 }]),
        (json!({"odd": [{"cell": "R1C1"}], "even": [{"cell": "R1C2"}]}), vec![Rule::Even(b), Rule::Odd(a)]),
        (
            json!({"minimum": [{"cell": "R1C1"}], "maximum": [{"cell": "r1c2"}]}),
            vec![Rule::Maximum(b), Rule::Minimum(a)],
        ),
        (json!({"extraregion": [{"cells": pair}]}), vec![Rule::ExtraRegion(vec![a, b])]),
        (json!({"killercage": [{"cells": pair, "value": "7"}]}), vec![Rule::Cage { cells: vec![a, b], sum: Some(7) }]),
        (json!({"killercage": [{"cells": pair, "value": ""}]}), vec![Rule::Cage { cells: vec![a, b], sum: None }]),
        (json!({"difference": [{"cells": pair}]}), vec![Rule::Difference { cells: [a, b], by: 1 }]),
        (json!({"negative": ["ratio", "xv"]}), vec![Rule::NegativeRatio(2), Rule::NegativeXv]),
        (
            json!({"ratio": [{"cells": pair, "value": 3}], "negative": ["ratio"]}),
            vec![Rule::Ratio { cells: [a, b], times: 3 }, Rule::NegativeRatio(3)],
        ),
        (
            json!({"xv": [{"cells": pair, "value": "V"}, {"cells": pair, "value": "x"}]}),
            vec![Rule::V([a, b]), Rule::X([a, b])],
        ),
        (json!({"thermometer": [{"lines": lines}]}), vec![Rule::Thermometer(vec![a, b, c])]),
        (json!({"palindrome": [{"lines": lines}]}), vec![Rule::Palindrome(vec![a, b, c])]),
        (json!({"betweenline": [{"lines": lines}]}), vec![Rule::Between(vec![a, b, c])]),
        (json!({"renban": [{"lines": [["R1C1", "R1C2", "R2C2", "R1C1"]]}]}), vec![Rule::Renban(vec![a, b, c])]),
        (json!({"whispers": [{"lines": lines}]}), vec![Rule::Whispers { line: vec![a, b, c], gap: 2 }]),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": lines}]}),
            vec![Rule::Arrow { bulb: vec![a], shaft: vec![b, c] }],
        ),
        (
            json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R2C2"]}]}),
            vec![Rule::Clone { cells: vec![a], copy: vec![c] }],
        ),
        (
            json!({"quadruple": [{"cells": pair, "values": [1, "2"]}]}),
            vec![Rule::Quadruple { cells: vec![a, b], values: vec![1, 2] }],
        ),
        (
            json!({"sandwichsum": [{"cell": "R2C5", "value": "0"}]}),
            vec![Rule::Sandwich { side: Side::Right, index: 1, sum: 0 }],
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "cells": ["R1C2", "R2C1"], "direction": "DL", "value": "5"}]}),
            vec![Rule::LittleKiller { start: b, direction: Direction::DownLeft, sum: 5 }],
        ),
    ];
    switches.into_iter().chain(clues).collect()
}

#[test]
fn every_key_gives_its_rule() {
    for (keys, rules) in samples() {
        assert_eq!(read_json(LINE, &puzzle(keys)).unwrap().added_rules(), rules);
    }
}

#[test]
fn cells_have_givens_marks_and_regions() {
    let mut json = puzzle(json!({}));
    json["grid"][0] =
        json!([{"value": 3, "given": true}, {"value": 4, "c": "#fff"}, {"region": 0}, {"givenPencilMarks": [1, 2]}]);
    json["grid"][1][1] = json!({"region": 1});
    let variant = read_json(LINE, &json).unwrap();
    assert_eq!(variant.board().to_line(), "3...............");
    assert!(variant.board().candidates(Cell::new(0, 3)).eq([1, 2]));
    assert_eq!(variant.regions().row(0).to_vec(), [0, 0, 0, 1]);

    json["grid"][1][1] = json!({});
    assert_eq!(error(&json), "the region at r1c1 has 5 cells, not 4");
}

#[test]
fn cells_in_no_region_are_bound_only_by_their_lines() {
    let mut json = puzzle(json!({}));
    json["grid"][2] = json!(vec![json!({"region": null}); 4]);
    json["grid"][3] = json["grid"][2].clone();
    let variant = read_json(LINE, &json).unwrap();
    assert!(variant.regions().iter().all(|(cell, &region)| region == cell.row()));
    assert!(matches!(variant.added_rules(), [Rule::ExtraRegion(_), Rule::ExtraRegion(_)]));
    json["disjointgroups"] = json!(true);
    assert!(error(&json).contains("needs every cell"));
}

#[test]
fn drawings_and_unfinished_clues_are_remembered() {
    let keys = json!({"circle": [{}], "text": [], "sandwichsum": [{"cell": "R0C1"}]});
    assert_eq!(unread(&puzzle(keys)), ["sandwichsum", "circle"]);
    let keys = json!({"line": [{"fromConstraint": "Renban"}]});
    assert_eq!(unread(&puzzle(keys)), ["line"], "the rule that it depicts is not there");
}

#[test]
fn a_flagged_drawing_is_trusted_only_where_a_clue_lies() {
    let (clue, elsewhere) = (json!([["R1C1", "R1C2"]]), json!([["R3C1", "R3C2"]]));
    let drawn =
        |lines| puzzle(json!({"renban": [{"lines": clue}], "line": [{"lines": lines, "isNewConstraint": true}]}));
    assert_eq!(unread(&drawn(&clue)), [""; 0]);
    assert_eq!(unread(&drawn(&elsewhere)), ["line"]);
}

#[test]
fn a_setters_colours_are_left_unread() {
    let mut json = puzzle(json!({}));
    (json["grid"][0][0]["c"], json["grid"][0][1]["highlight"]) = (json!("#FFFFFF"), json!("#A8A8A8"));
    assert_eq!(unread(&json), [""; 0]);
    json["grid"][1][2]["c"] = json!("#A8A8A8");
    assert_eq!(unread(&json), ["coloured cells"]);
}

#[test]
fn what_is_not_known_is_refused_by_name() {
    for (keys, name) in [
        (json!({"lockout": [{}]}), "lockout"),
        (json!({"negative": ["quadruple"]}), "negative quadruple"),
        (json!({"killercage": [{"cells": ["R1C1"], "unique": false}]}), "killercage.unique"),
    ] {
        assert_eq!(read_json(LINE, &puzzle(keys)).unwrap_err().cause(), format!("unknown rule {name:?}"));
    }
}

#[test]
fn malformed_clues_are_explained() {
    for (keys, message) in [
        (json!({"odd": [{"cell": "R5C1"}]}), "r5c1 is not in the grid"),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "<7"}]}), "\"value\" should be a whole number"),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "two cells"),
        (json!({"arrow": [{"cells": ["R1C1"], "lines": [["R2C2", "R3C3"]]}]}), "start on the bulb"),
        (json!({"sandwichsum": [{"cell": "R0C0", "value": 1}]}), "beside a row"),
        (json!({"littlekillersum": [{"cell": "R0C1", "direction": "UL"}]}), "into the grid"),
        (json!({"antiking": "yes"}), "true or false"),
    ] {
        let found = error(&puzzle(keys));
        assert!(found.contains(message), "{found}");
    }
    assert!(error(&json!({"size": 1000000, "grid": []})).contains("limit"));
}

/// Replaces the `target`-th value of the JSON, counted depth first.
fn replace(json: &mut Value, target: &mut isize, with: &Value) {
    *target -= 1;
    match json {
        _ if *target == 0 => *json = with.clone(),
        Value::Array(values) => values.iter_mut().for_each(|value| replace(value, target, with)),
        Value::Object(fields) => fields.values_mut().for_each(|value| replace(value, target, with)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn links_read_back((mut keys, rules) in prop::sample::select(samples()), title in "\\PC{0,30}") {
        keys["title"] = json!(title);
        let bare = lz_str::compress_to_base64(puzzle(keys).to_string().as_str());
        let escaped = bare.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
        for link in [
            format!("https://www.f-puzzles.com/?load={}", bare.replace('+', " ")),
            format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
            format!("{bare} # a comment"),
        ] {
            prop_assert_eq!(from_link(&link)?.added_rules().to_vec(), rules.clone());
        }
        prop_assert!(from_link(&bare[..bare.len() - 9]).unwrap_err().to_string().contains("cut short"));
    }

    #[test]
    fn no_json_panics(
        (keys, _) in prop::sample::select(samples()),
        mut target in 1..35_isize,
        with in prop::sample::select(vec![json!(null), json!(-1), json!(1e99), json!(i32::MAX), json!("R0C0"), json!([]), json!({})]),
    ) {
        let mut json = puzzle(keys);
        replace(&mut json, &mut target, &with);
        match read_json(LINE, &json) {
            Ok(variant) => prop_assert_eq!(variant.board().size(), 4),
            Err(error) => prop_assert_eq!(error.line(), 3),
        }
    }

    #[test]
    fn no_link_panics(text in "N4Ig[A-Za-z0-9+/%=é]{0,200}") {
        prop_assert!(crate::formats::Reader::new(text.as_bytes()).all(|record| record.puzzle().is_err()));
    }
}
