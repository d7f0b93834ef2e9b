//! The codes that many kinds share. Each names the function of pzprjs that defines it.

use std::iter::repeat_n;

use super::body::{Body, Codec, packed};
use crate::grid::{Direction, Grid, PuzzleError};

/// What the editor has in a place for a number.
///
/// It converts to and from an `i32`, and an `Option<i32>`. Neither can hold a `?`, so reading one into them is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entry {
    /// Nothing.
    #[default]
    Blank,
    /// A `?`, or an akari's wall with no number.
    Unknown,
    /// A number.
    Number(i32),
}

impl Entry {
    /// Its number, if it has one. This is for a kind in which a `?` says no more than a blank does.
    pub fn number(self) -> Option<i32> {
        self.try_into().ok()
    }
}

impl From<i32> for Entry {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<Option<i32>> for Entry {
    fn from(number: Option<i32>) -> Self {
        number.map_or(Self::Blank, Self::Number)
    }
}

impl TryFrom<Entry> for Option<i32> {
    type Error = Entry;

    fn try_from(entry: Entry) -> Result<Self, Entry> {
        if entry == Entry::Unknown { Err(entry) } else { Ok(entry.number()) }
    }
}

impl TryFrom<Entry> for i32 {
    type Error = Entry;

    fn try_from(entry: Entry) -> Result<Self, Entry> {
        if let Entry::Number(number) = entry { Ok(number) } else { Err(entry) }
    }
}

impl Codec<Entry> {
    /// `decodeNumber16`, which most kinds use: hexadecimal numbers, with a sign before those of several digits.
    /// `g` to `z` are 1 to 20 blanks, and `.` is a `?`.
    pub const HEX: Self = Self::new(read_hex, write_hex);

    /// `decode4Cell`, as in slitherlink and akari: numbers up to 4. Five is added for each of up to two blanks that
    /// follow. Other blanks and `?` are as in [`HEX`](Self::HEX).
    pub const UP_TO_FOUR: Self = Self::new(read_small, write_small).padded(2);

    /// `decodeHitori`: a digit of base 36, or two after a `-`. A blank is `.`, and `@` is a `?`.
    pub const BASE_36: Self = Self::new(read_base_36, write_base_36);
}

impl Codec<i32> {
    /// `decodeCircle`, as in masyu: a 0, 1 or 2 in each place, three to a character.
    pub const TERNARY: Self = packed::<3, 3>();
}

impl Codec<(Option<Direction>, Entry)> {
    /// `decodeArrowNumber16`, as in yajilin: a direction and a number. `a` to `z` are 1 to 26 blanks.
    pub const ARROWS: Self = Self::new(read_arrow, write_arrow);
}

/// Clues are a grid with a hole for each blank, and `None` for each `?`.
impl Body {
    /// Reads a clue or a blank for each cell.
    pub fn read_clues(&mut self, codec: Codec<Entry>) -> Result<Grid<Option<i32>>, PuzzleError> {
        let entries: Grid<Entry> = self.read_grid(codec)?;
        Ok(entries.only(|&entry| entry != Entry::Blank).map(|entry| entry.number()))
    }

    /// A body that starts with these clues, and has their size.
    pub fn of_clues(codec: Codec<Entry>, clues: &Grid<Option<i32>>) -> Option<Self> {
        Self::of_grid(codec, &clues.map(|number| number.map_or(Entry::Unknown, Entry::Number)))
    }
}

/// The signs before a long hexadecimal number: how many digits follow, and what is added to them.
const LONG_NUMBERS: [(char, usize, i32); 7] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('%', 3, 8192), ('*', 4, 12240), ('$', 5, 77776)];

const WAYS: [Option<Direction>; 5] =
    [None, Some(Direction::Up), Some(Direction::Down), Some(Direction::Left), Some(Direction::Right)];

/// Reads the next character if it is one of these.
fn take(body: &mut Body, symbols: &[char]) -> bool {
    body.peek().is_some_and(|next| symbols.contains(&next)) && body.read_symbol().is_ok()
}

fn digit(value: usize) -> Option<String> {
    char::from_digit(u32::try_from(value).ok()?, 36).map(String::from)
}

fn blanks(entries: &[Entry], most: usize) -> usize {
    entries.iter().take(most).take_while(|&&entry| entry == Entry::Blank).count()
}

fn read_hex(body: &mut Body, list: &mut Vec<Entry>) -> Result<(), PuzzleError> {
    if let Some(&(_, digits, least)) = LONG_NUMBERS.iter().find(|(sign, ..)| take(body, &[*sign])) {
        list.push(Entry::Number(least + body.read_digits(digits, 16)?));
    } else if take(body, &['.']) {
        list.push(Entry::Unknown);
    } else {
        match body.read_digits(1, 36)? {
            number @ ..16 => list.push(Entry::Number(number)),
            letter => list.extend(repeat_n(Entry::Blank, letter as usize - 15)),
        }
    }
    Ok(())
}

fn write_hex(entries: &[Entry]) -> Option<(String, usize)> {
    match entries[0] {
        Entry::Blank => Some((digit(15 + blanks(entries, 20))?, blanks(entries, 20))),
        Entry::Unknown => Some((".".into(), 1)),
        Entry::Number(number @ 0..16) => Some((format!("{number:x}"), 1)),
        Entry::Number(number) => {
            let fits =
                |&&(_, digits, least): &&(char, usize, i32)| (least..least + (1 << (4 * digits))).contains(&number);
            let &(sign, digits, least) = LONG_NUMBERS.iter().find(fits)?;
            Some((format!("{sign}{:0digits$x}", number - least), 1))
        }
    }
}

fn read_small(body: &mut Body, list: &mut Vec<Entry>) -> Result<(), PuzzleError> {
    if matches!(body.peek(), Some('g'..='z' | '.')) {
        return read_hex(body, list);
    }
    let value = body.read_digits(1, 15)?;
    list.push(Entry::Number(value % 5));
    list.extend(repeat_n(Entry::Blank, value as usize / 5));
    Ok(())
}

fn write_small(entries: &[Entry]) -> Option<(String, usize)> {
    let after = blanks(&entries[1..], 2);
    match entries[0] {
        Entry::Number(number @ 0..=4) => Some((digit(number as usize + 5 * after)?, 1 + after)),
        Entry::Number(_) => None,
        Entry::Blank | Entry::Unknown => write_hex(entries),
    }
}

fn read_base_36(body: &mut Body, list: &mut Vec<Entry>) -> Result<(), PuzzleError> {
    list.push(if take(body, &['.']) {
        Entry::Blank
    } else if take(body, &['@', '%']) {
        Entry::Unknown
    } else {
        let digits = 1 + usize::from(take(body, &['-']));
        Entry::Number(body.read_digits(digits, 36)?)
    });
    Ok(())
}

fn write_base_36(entries: &[Entry]) -> Option<(String, usize)> {
    let text = match entries[0] {
        Entry::Blank => ".".into(),
        Entry::Unknown => "@".into(),
        Entry::Number(number) => match usize::try_from(number).ok()? {
            number @ ..36 => digit(number)?,
            number => format!("-{}{}", digit(number / 36)?, digit(number % 36)?),
        },
    };
    Some((text, 1))
}

fn read_arrow(body: &mut Body, list: &mut Vec<(Option<Direction>, Entry)>) -> Result<(), PuzzleError> {
    let (way, digits) = match take(body, &['-']) {
        true => (body.read_digits(1, 5)? as usize, 3),
        false => match body.read_digits(1, 36)? as usize {
            value @ ..10 => (value % 5, 1 + value / 5),
            letter => {
                list.extend(repeat_n((None, Entry::Blank), letter - 9));
                return Ok(());
            }
        },
    };
    let is_unknown = digits == 1 && take(body, &['.']);
    list.push((WAYS[way], if is_unknown { Entry::Unknown } else { Entry::Number(body.read_digits(digits, 16)?) }));
    Ok(())
}

fn write_arrow(arrows: &[(Option<Direction>, Entry)]) -> Option<(String, usize)> {
    let way = WAYS.iter().position(|&way| way == arrows[0].0)?;
    let text = match arrows[0].1 {
        Entry::Blank => {
            let count = arrows.iter().take(26).take_while(|(_, entry)| *entry == Entry::Blank).count();
            return Some((digit(9 + count)?, count));
        }
        Entry::Unknown => format!("{way}."),
        Entry::Number(number @ 0..0x10) => format!("{way}{number:x}"),
        Entry::Number(number @ 0x10..0x100) => format!("{}{number:x}", way + 5),
        Entry::Number(number @ 0x100..0x1000) => format!("-{way}{number:x}"),
        Entry::Number(_) => return None,
    };
    Some((text, 1))
}
