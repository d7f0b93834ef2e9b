//! What both commands owe to the terminal and to whoever started them.

use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(100);

/// A message without the characters that could steer a terminal, or reorder its line.
pub(crate) fn printable(message: &str) -> String {
    let reorders = |symbol| matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    message.replace(|symbol: char| symbol.is_control() && symbol != '\n' || reorders(symbol), "\u{fffd}")
}

/// Ends the process once `overdue` has given an exit status for a second on end.
///
/// A write to a full pipe can block for ever, holding locks that an orderly end needs. This thread takes none.
pub(crate) fn end_when(overdue: impl Fn() -> Option<u8> + Send + 'static) -> std::io::Result<()> {
    let watch = move || {
        let mut polls = 0;
        loop {
            thread::sleep(POLL);
            match overdue() {
                Some(status) if polls == 10 => signal_hook::low_level::exit(status.into()),
                Some(_) => polls += 1,
                None => polls = 0,
            }
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}
