//! Making JSON of what its parser has rejected: a list from Python, NumPy, C or Java.

/// Mends single quotes, `None`, tuples, comments, and commas too many or too few. Line breaks stay where they are.
pub(super) fn mend(text: &str, braces_are_lists: bool) -> String {
    let mut json = String::with_capacity(text.len());
    // Commas are dropped, and written again between any two values.
    let mut is_after_value = false;
    for line in text.lines() {
        let mut rest = line.trim_start();
        while let Some(symbol) = rest.chars().next().filter(|&symbol| symbol != '#' && !rest.starts_with("//")) {
            let after = &rest[symbol.len_utf8()..];
            if is_after_value && !"])},:".contains(symbol) {
                json.push(',');
            }
            rest = match symbol {
                '"' | '\'' => string(symbol, after, &mut json),
                '{' | '}' if !braces_are_lists => write(&mut json, &rest[..1], after),
                '[' | '(' | '{' => write(&mut json, "[", after),
                ']' | ')' | '}' => write(&mut json, "]", after),
                ':' => write(&mut json, ":", after),
                // A comma with no value before it stays, for the parser to refuse.
                ',' if !is_after_value || after.trim_start().starts_with(',') => write(&mut json, ",", after),
                ',' => after,
                _ => {
                    let end = rest.find(|symbol: char| symbol.is_whitespace() || "[](){},:\"'#".contains(symbol));
                    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    write(&mut json, literal(word), after)
                }
            }
            .trim_start();
            is_after_value = if symbol == ',' { is_after_value } else { !"[({:".contains(symbol) };
        }
        json.push('\n');
    }
    json
}

fn write<'a>(json: &mut String, token: &str, rest: &'a str) -> &'a str {
    json.push_str(token);
    rest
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
    let mut symbols = rest.chars();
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
