//! Writing the links of the puzzles that can be generated. `body.rs` describes the codecs.

use crate::grid::Grid;

pub(crate) fn address(name: &str, (rows, columns): (usize, usize), body: &str) -> String {
    format!("https://puzz.link/p?{name}/{columns}/{rows}/{body}")
}

fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("it is below 36")
}

pub(crate) fn write_small_numbers(numbers: &Grid<Option<i32>>) -> String {
    let (list, mut body): (Vec<Option<i32>>, _) = (numbers.values().copied().collect(), String::new());
    let blanks = |from: usize, most: usize| list[from..].iter().take(most).take_while(|place| place.is_none()).count();
    let mut next = 0;
    while let Some(&place) = list.get(next) {
        let more = blanks(next + 1, if place.is_some() { 2 } else { 19 });
        body.push(digit(place.map_or(16 + more, |number| number as usize + 5 * more)));
        next += 1 + more;
    }
    body
}

pub(crate) fn write_triples(values: &Grid<usize>) -> String {
    let list: Vec<usize> = values.values().copied().collect();
    list.chunks(3).map(|triple| digit(triple.iter().zip([9, 3, 1]).map(|(value, worth)| value * worth).sum())).collect()
}
