//! One run of the command: its two output streams, its progress bar, and Ctrl-C.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use crate::Stopwatch;
use crate::formats::Batch;
use crate::grid::{Picture, printable};
use crate::{Cancel, Limits};
use anstream::{AutoStream, ColorChoice};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::args::{Effort, Output};
use super::process::end_when;
use super::reply::{Replies, Reply, Status};

const TICK: Duration = Duration::from_millis(100);
/// Work that ends sooner shows no progress bar.
const LONG_WORK: Duration = Duration::from_millis(500);
/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;
/// The pictures of an SVG are held until the last has come, so there is a limit.
const MOST_PICTURES: usize = 1000;
const PICTURES_ABREAST: usize = 2;

pub(crate) struct Session {
    began: Stopwatch,
    output: Output,
    has_colour: bool,
    printer: Mutex<Printer>,
    /// Hidden until the work has lasted, and always unless standard error is a terminal.
    bar: ProgressBar,
    wants_bar: AtomicBool,
    interrupted: Arc<AtomicBool>,
    stop: Mutex<Stop>,
}

/// Each search counts a reference to its handle, so threads that shared one would slow each other down.
#[derive(Default)]
struct Stop {
    handles: HashMap<ThreadId, Cancel>,
    is_due: bool,
}

#[derive(Default)]
struct Printer {
    /// Answers that are gathered for one write.
    text: String,
    /// With `--output svg`, the pictures for the one document that is written at the end.
    pictures: Vec<Picture>,
    tally: [u64; Status::ALL.len()],
    decisions: u64,
    failures: u64,
    exit_code: u8,
    /// Whether the latest answer is one that unread text could change.
    is_unsettled: bool,
}

impl Session {
    pub(crate) fn start(output: Output) -> Arc<Self> {
        let session = Arc::new(Self {
            began: Stopwatch::start(),
            output,
            has_colour: output == Output::Grid && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            printer: Mutex::default(),
            bar: ProgressBar::hidden(),
            wants_bar: AtomicBool::new(false),
            interrupted: Arc::default(),
            stop: Mutex::default(),
        });
        // Without the watchers or the handler, Ctrl-C still ends the command: it only says less.
        let watched = Arc::clone(&session);
        let interrupted = Arc::clone(&session.interrupted);
        if thread::Builder::new().spawn(move || watched.watch()).is_ok()
            && end_when(move || interrupted.load(Relaxed).then_some(INTERRUPTED)).is_ok()
        {
            _ = signal_hook::flag::register(SIGINT, Arc::clone(&session.interrupted));
        }
        session
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// The limits on one puzzle, for the thread that asks.
    pub(crate) fn limits(&self, effort: &Effort) -> Limits {
        let Stop { handles, is_due } = &mut *self.stop();
        let handle = handles.entry(thread::current().id()).or_default();
        if *is_due {
            handle.cancel();
        }
        let limits = Limits::new().cancel(handle);
        match effort.time_limit {
            Some(time) => limits.time(time),
            None => limits,
        }
    }

    /// A reply that is a picture, in the form that was asked for.
    pub(crate) fn showing(&self, status: Status, picture: Picture) -> Reply {
        match self.output {
            Output::Svg => Reply { picture: Some(picture.into()), ..Reply::new(status, String::new()) },
            _ => Reply::new(status, self.drawn(&picture)),
        }
    }

    /// A picture as text with an empty line after it, in colour if standard output wants that.
    pub(crate) fn drawn(&self, picture: &Picture) -> String {
        let text = if self.has_colour { picture.to_ansi() } else { picture.to_string() };
        format!("{}\n\n", text.trim_end())
    }

    /// Asks for a progress bar, out of `length` steps or bytes if that is known.
    pub(crate) fn show_progress(&self, length: Option<u64>) {
        let template = match length {
            Some(_) => "{wide_bar} {percent:>3}%  {msg}  {elapsed}",
            None => "{spinner} {msg}  {elapsed}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        self.bar.set_length(length.unwrap_or(0));
        self.wants_bar.store(true, Relaxed);
    }

    /// An input whose bytes move the progress bar.
    pub(crate) fn metered<R: Read>(&self, input: R) -> impl Read + use<R> {
        self.bar.wrap_read(input)
    }

    pub(crate) fn step(&self) {
        self.bar.inc(1);
    }

    /// Works through `jobs` a few at a time, and prints the replies in order.
    pub(crate) fn run<T: Send, S>(
        &self,
        batch: &Batch,
        jobs: impl Iterator<Item = T> + Send,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &[T], Replies<'_>) -> ControlFlow<()> + Sync,
    ) {
        let Ok(()) = batch.run_together(jobs, start, work, |replies| {
            self.print(replies);
            Ok::<_, std::convert::Infallible>(())
        });
    }

    pub(crate) fn print(&self, replies: Vec<Reply>) {
        let mut printer = self.printer();
        for mut reply in replies {
            if printer.pictures.len() == MOST_PICTURES && reply.picture.is_some() {
                reply = Reply::fatal(format_args!(
                    "one SVG holds at most {MOST_PICTURES} pictures: the rest were left out"
                ));
            }
            if reply.is_fatal && self.stop().is_due {
                // Ctrl-C is the cause, and has its own message.
                self.end(&mut printer);
            }
            if printer.is_unsettled
                && let Some(afterword) = &reply.afterword
            {
                self.say_in_turn(afterword, &mut printer);
            }
            printer.count(&reply);
            printer.text.push_str(&reply.text);
            printer.pictures.extend(reply.picture.map(|picture| *picture));
            reply.messages.iter().for_each(|message| self.say_in_turn(message, &mut printer));
            if reply.is_fatal {
                self.end(&mut printer);
            }
        }
        self.flush(&mut printer);
    }

    pub(crate) fn print_totals(&self) {
        let printer = self.printer();
        let counts = Status::ALL.iter().zip(printer.tally).filter(|&(_, count)| count > 0);
        let counts: String = counts.map(|(status, count)| format!("{:<10} {count}\n", status.name())).collect();
        let Printer { decisions, failures, .. } = *printer;
        let (puzzles, time) = (printer.answers(), self.began.elapsed());
        let totals = format!(
            "puzzles    {puzzles}\n{counts}decisions  {decisions}\nfailures   {failures}\ntime       {time:.3?}"
        );
        self.bar.suspend(|| _ = writeln!(io::stderr(), "{totals}"));
    }

    /// Ends the output and the process.
    pub(crate) fn finish(&self) -> ! {
        self.end(&mut self.printer())
    }

    fn end(&self, printer: &mut Printer) -> ! {
        printer.text += &match &printer.pictures[..] {
            [] => String::new(),
            [picture] => picture.to_svg(),
            pictures => Picture::sheet_to_svg(pictures, PICTURES_ABREAST),
        };
        self.flush(printer);
        if self.is_interrupted() {
            self.say(&format!("interrupted; what was finished has been printed ({} in all)", printer.answers()));
            self.exit(INTERRUPTED);
        }
        self.exit(printer.exit_code)
    }

    fn printer(&self) -> MutexGuard<'_, Printer> {
        self.printer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) -> MutexGuard<'_, Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes the gathered answers. If that fails nothing else matters, so it ends the process
    /// without waiting for the threads that search or read.
    fn flush(&self, printer: &mut Printer) {
        let text = printer.text.as_bytes();
        let write = |mut out: Box<dyn Write>| out.write_all(text).and_then(|()| out.flush());
        let outcome = self
            .bar
            .suspend(|| write(if self.has_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) }));
        printer.text.clear();
        match outcome {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.exit(printer.exit_code),
            Err(error) => {
                self.say(&format!("cannot write the answers: {error}"));
                self.exit(Status::Invalid.exit_code());
            }
        }
    }

    fn say_in_turn(&self, message: &str, printer: &mut Printer) {
        self.flush(printer);
        self.say(message);
    }

    fn say(&self, message: &str) {
        self.bar.suspend(|| _ = io::stderr().write_all(format!("dwindle: {}\n", printable(message)).as_bytes()));
    }

    fn exit(&self, code: u8) -> ! {
        self.bar.finish_and_clear();
        process::exit(code.into())
    }

    /// Moves the progress bar until Ctrl-C, and then winds the work down.
    fn watch(&self) {
        while !self.is_interrupted() {
            thread::sleep(TICK);
            if self.began.elapsed() > LONG_WORK && self.wants_bar.swap(false, Relaxed) && !self.bar.is_finished() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            if let Ok(printer) = self.printer.try_lock() {
                self.bar.set_message(format!("{} done", HumanCount(printer.answers())));
                self.bar.tick();
            }
        }
        _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&self.interrupted));
        // Quick puzzles under way may finish. Slow ones are then stopped, so that those behind them are printed.
        thread::sleep(TICK);
        self.stop().is_due = true;
        self.stop().handles.values().for_each(Cancel::cancel);
        // Only a thread that waits for input is still there after this.
        thread::sleep(3 * TICK);
        self.finish();
    }
}

impl Printer {
    fn count(&mut self, reply: &Reply) {
        if let Some(status) = reply.status {
            self.tally[status as usize] += 1;
            self.is_unsettled = !reply.is_settled();
        }
        self.decisions += reply.decisions;
        self.failures += reply.failures;
        self.exit_code = self.exit_code.max(reply.exit_code);
    }

    fn answers(&self) -> u64 {
        self.tally.iter().sum()
    }
}
