//! From a link to the JSON inside it.

use crate::formats::Line;
use crate::formats::limits::RECORD_BYTES;
use crate::grid::TextError;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How every compressed `{"` starts.
const OPENING: &str = "N4I";

/// The compressed part of a link, or of a bare puzzle.
pub(super) fn payload(text: &str) -> Option<&str> {
    // A large sudoku may start the same way, but has no small letters.
    if text.starts_with(OPENING) && text.contains(|symbol: char| symbol.is_ascii_lowercase()) {
        return Some(text);
    }
    if !text.contains(['?', '&', 'z']) {
        return None;
    }
    let after = |marker: &str| text.split_once(marker).map(|(_, rest)| rest);
    let marked = |marker: &str| after(&format!("{marker}{OPENING}")).and(after(marker));
    after("?load=").or_else(|| after("&load=")).or_else(|| marked("fpuzzles")).or_else(|| marked("fpuz"))
}

/// The JSON text of a link.
pub(super) fn expand(line: Line<'_>) -> Result<String, TextError> {
    let no_puzzle = || line.error("the link does not hold the puzzle itself; export it in full, with ?load=");
    let payload = payload(line.text).ok_or_else(no_puzzle)?;
    let digits = base64_digits(payload).map_err(|stray| line.error(format_args!("the link has a stray {stray:?}")))?;
    let damaged = || line.error("the link is cut short or damaged");
    line.within_limit("bytes in an expanded link", RECORD_BYTES, expanded_length(&digits).ok_or_else(damaged)?)?;
    // lz-str reads one digit ahead.
    let wide = lz_str::decompress_internal(digits.iter().copied().chain([0]), 6).ok_or_else(damaged)?;
    Ok(String::from_utf16_lossy(&wide))
}

/// The six-bit digits, however a browser or a forum has escaped them.
fn base64_digits(payload: &str) -> Result<Vec<u16>, char> {
    let mut text = payload.split(['&', '?', '#']).next().unwrap_or(payload).trim_end().to_owned();
    for (escape, plain) in [("%2B", "+"), ("%20", "+"), (" ", "+"), ("%2F", "/"), ("%3D", "=")] {
        text = text.replace(escape, plain).replace(&escape.to_lowercase(), plain);
    }
    let digit =
        |symbol| BASE64.iter().position(|&digit| char::from(digit) == symbol).map(|digit| digit as u16).ok_or(symbol);
    text.split('=').next().unwrap_or("").chars().map(digit).collect()
}

/// How many characters the digits expand to, counted no further than the limit; `None` if they are damaged.
///
/// lz-str has no limit of its own, and a limit on its input will not do: the output can grow as the
/// square of it, so that 40 kB make a gigabyte in memory. This walks the same codes, but keeps only
/// the length of each dictionary entry.
fn expanded_length(digits: &[u16]) -> Option<usize> {
    const END: usize = 2;
    let mut bits = digits.iter().flat_map(|&digit| (0..6).rev().map(move |place| usize::from(digit >> place & 1)));
    let mut read = |count: u32| (0..count).try_fold(0, |number, place| Some(number | bits.next()? << place));
    // Codes 0 and 1 announce a new character of 8 or 16 bits, and entries are numbered from 3.
    let mut lengths = vec![0; END + 1];
    let (mut total, mut previous) = (0, None);
    while total <= RECORD_BYTES {
        let length = match read(lengths.len().ilog2() + 1)? {
            END => break,
            width @ ..END => {
                read(8 << width)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => previous? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(previous.map(|previous| previous + 1));
        total += length;
        previous = Some(length);
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A link whose every code is the entry about to be made, and so one character longer than the last.
    fn runaway_link(codes: usize) -> String {
        let mut fields = vec![(0, 2), (usize::from(b'a'), 8)];
        fields.extend((4..4 + codes).map(|code| (code, code.ilog2() + 1)));
        fields.extend([(2, (4 + codes).ilog2() + 1), (0, 6)]);
        let bits: Vec<_> =
            fields.iter().flat_map(|&(value, width)| (0..width).map(move |place| value >> place & 1)).collect();
        let digit = |bits: &[usize]| char::from(BASE64[bits.iter().fold(0, |digit, bit| digit * 2 + bit)]);
        "?load=".chars().chain(bits.chunks_exact(6).map(digit)).collect()
    }

    #[test]
    fn a_link_that_expands_without_bound_is_refused() {
        let expand = |codes| expand(Line { number: 1, text: &runaway_link(codes) });
        assert_eq!(expand(99), Ok("a".repeat(5050)));
        assert!(expand(100_000).unwrap_err().cause().contains("limit"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_measured_length_is_the_real_one(text in "[ab€]{0,300}|\\PC{0,100}") {
            let digits = base64_digits(&lz_str::compress_to_base64(text.as_str())).unwrap();
            prop_assert_eq!(expanded_length(&digits), Some(text.encode_utf16().count()));
        }

        #[test]
        fn arbitrary_digits_are_measured_rightly_or_refused(digits in prop::collection::vec(0..64_u16, 1..12)) {
            let real = lz_str::decompress_internal(digits.iter().copied().chain([0]), 6);
            prop_assert!([None, real.map(|wide| wide.len())].contains(&expanded_length(&digits)));
        }
    }
}
