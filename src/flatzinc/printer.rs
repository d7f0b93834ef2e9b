//! Output that is buffered, yet never late.

use std::io::{self, BufWriter, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::Error;

/// The longest that text waits. A system call for each solution would cost more than finding it.
const DELAY: Duration = Duration::from_millis(20);

pub(super) struct Printer<W: Write>(Mutex<BufWriter<W>>);

impl<W: Write + Send> Printer<W> {
    /// Runs `work`, while another thread flushes what it prints.
    pub(super) fn during(output: W, work: impl FnOnce(&Self) -> Result<(), Error>) -> Result<(), Error> {
        let printer = &Self(Mutex::new(BufWriter::with_capacity(1 << 16, output)));
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            // What fails to be flushed stays in the buffer, so the error will be met again.
            thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) && printer.flush().is_ok() {}
            })?;
            work(printer)?;
            Ok(printer.flush()?)
        })
    }

    /// The text is never split between two writes to the output.
    pub(super) fn print(&self, text: &str) -> io::Result<()> {
        self.0.lock().expect("no write has panicked").write_all(text.as_bytes())
    }

    fn flush(&self) -> io::Result<()> {
        self.0.lock().expect("no write has panicked").flush()
    }
}
