use dwindle::Rng;
use dwindle::grid::{Grid, TextError, TextReader, number_or_blank};

fn read(text: &str) -> Result<Grid<Option<i32>>, TextError> {
    let mut reader = TextReader::new(text);
    let (rows, columns) = reader.size()?;
    let grid = reader.block(rows, columns, number_or_blank)?;
    reader.finish()?;
    grid.check_range(1..=4).map_err(|error| reader.locate(0, &error))?;
    Ok(grid)
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = read("2 2\n1 -\n- 2\n").unwrap();
    for text in ["\u{feff}2 2\r\n1 -\r\n- 2", "2 2\r1.\r_2\r", "# 3 3\n\n 2\t2 // size\n\n1\u{a0}- \n- 2 # last\n\n"] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn an_error_has_its_line_and_cause() {
    for (text, message) in [
        ("", "line 1: the puzzle ends too soon"),
        ("\n2 x", "line 2: expected the numbers of rows and columns"),
        ("2 9999", "line 1: a grid has 1 to 256 rows and columns, not 2x9999"),
        ("2 2\n1 2", "line 2: expected 2 rows, found 1"),
        ("2 2\n1 2\n\n1 2 3", "line 4: expected 2 cells, found 3"),
        ("1 2\n1 \x1b", "line 2: cell 2 is \"\\u{1b}\": expected a number, or - for a blank"),
        ("1 2\n1 2\n3 4", "line 3: the puzzle is complete before this line"),
        ("2 2\n\n1 7\n2 1", "line 3: r1c2 is 7, but values run from 1 to 4"),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn any_text_is_read_or_refused_on_one_of_its_lines() {
    let pieces = ["1", "2", " ", " ", "\n", "\n", "\r", "-", "#", "/", "é", "\u{feff}", "99999999999999999999"];
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let body: String = (0..rng.below(12)).map(|_| pieces[rng.below(pieces.len() as u64) as usize]).collect();
        let text = format!("2 2\n{body}");
        match read(&text) {
            Ok(grid) => assert_eq!(grid.size(), (2, 2)),
            Err(error) => assert!((1..=text.split(['\n', '\r']).count() as u64).contains(&error.line()), "{text:?}"),
        }
    }
}

#[test]
fn a_hash_can_be_a_cell() {
    let block = TextReader::without_comments(".#\n#.").block(2, 2, str::parse::<char>).unwrap();
    assert_eq!(block.values().collect::<String>(), ".##.");
}
