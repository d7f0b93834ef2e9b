//! Making JSON of a list from Python, NumPy, C or Java, a line at a time. Valid JSON loses only its spaces.

/// Mends single quotes, `None`, tuples, comments, and commas too many or too few. Line breaks stay where they are.
#[derive(Default)]
pub(super) struct Mender {
    pub(super) json: String,
    /// As in C and Java, where braces hold an array.
    pub(super) braces_are_lists: bool,
    /// The brackets that are open.
    open: Vec<char>,
    /// Commas are dropped, and written again between any two values.
    is_after_value: bool,
}

impl Mender {
    /// Takes a line. If the value ends in it, returns what follows.
    pub(super) fn push<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut rest = line.trim_start();
        while let Some(symbol) = rest.chars().next().filter(|&symbol| symbol != '#' && !rest.starts_with("//")) {
            let mut after = &rest[symbol.len_utf8()..];
            let symbol = match symbol {
                '(' | '{' if symbol == '(' || self.braces_are_lists => '[',
                ')' | '}' if symbol == ')' || self.braces_are_lists => ']',
                symbol => symbol,
            };
            if self.is_after_value && !matches!(symbol, ']' | '}' | ',' | ':') {
                self.json.push(',');
            }
            match symbol {
                '"' | '\'' => after = string(symbol, after, &mut self.json),
                // A comma with no value before it stays, for the parser to refuse.
                ',' if self.is_after_value && !after.trim_start().starts_with(',') => {}
                '[' | '{' | ']' | '}' | ':' | ',' => self.json.push(symbol),
                _ => {
                    let end = rest.find(|symbol: char| symbol.is_whitespace() || "[](){},:\"'#".contains(symbol));
                    let word;
                    (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    self.json += literal(word);
                }
            }
            match symbol {
                '[' | '{' => self.open.push(symbol),
                ']' | '}' if self.open.pop().is_some() && self.open.is_empty() => return Some(after),
                _ => {}
            }
            self.is_after_value = if symbol == ',' { self.is_after_value } else { !matches!(symbol, '[' | '{' | ':') };
            rest = after.trim_start();
        }
        self.json.push('\n');
        None
    }

    /// Whether it is in an object, at a place where no list or object can start.
    pub(super) fn awaits_a_key(&self) -> bool {
        self.open.last() == Some(&'{') && !self.json.trim_end().ends_with(':')
    }
}

fn literal(word: &str) -> &str {
    match word {
        "None" | "nan" | "NaN" => "null",
        "True" => "true",
        "False" => "false",
        _ => word.strip_suffix('.').unwrap_or(word),
    }
}

/// Writes a string whose opening `quote` came before `rest`, and returns what follows it.
fn string<'a>(quote: char, rest: &'a str, json: &mut String) -> &'a str {
    json.push('"');
    let plain = rest.bytes().position(|byte| matches!(byte, b'"' | b'\'' | b'\\' | b'\t')).unwrap_or(rest.len());
    json.push_str(&rest[..plain]);
    let mut symbols = rest[plain..].chars();
    while let Some(symbol) = symbols.next().filter(|&symbol| symbol != quote) {
        match symbol {
            '\\' => match symbols.next() {
                Some('\'') => json.push('\''),
                escaped => json.extend(['\\'].into_iter().chain(escaped)),
            },
            '"' => json.push_str("\\\""),
            '\t' => json.push(' '),
            _ => json.push(symbol),
        }
    }
    json.push('"');
    symbols.as_str()
}
