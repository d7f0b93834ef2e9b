//! What both commands owe to the terminal and to whoever started them.

use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(100);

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
