//! Working through a stream of items on several threads, in order.
//!
//! There is no reading thread and no writing thread. Each worker takes a share of the items, works
//! through it, and delivers whichever results are next in order. So one thread pays for no hand-off,
//! and two threads keep two cores busy. A share is a few milliseconds of work: hundreds of easy
//! puzzles, or a single hard one.

use std::cell::Cell;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use crate::Stopwatch;

/// The work that a share should hold.
const SHARE_TIME: Duration = Duration::from_millis(4);
/// After this long, a worker gives the rest of its share back for others to take.
const OVERDUE: Duration = Duration::from_millis(30);
/// The lanes of lockstep search run empty at the end of each share of the items, so a long share wastes less.
const LARGEST_SHARE: usize = 1024;
/// How many finished shares may wait for an earlier one. This bounds memory.
const BACKLOG: usize = 256;
const MOST_THREADS: usize = 1024;

/// Runs one job for each item of a stream, on several threads, and delivers the results in order.
///
/// Memory does not grow with the length of the stream.
///
/// ```
/// use dwindle::formats::Batch;
///
/// let mut squares = Vec::new();
/// Batch::new().threads(2).run(
///     0..1000_u32,
///     || (),
///     |_, number| number * number,
///     |results| Ok::<_, std::io::Error>(squares.extend(results)),
/// )?;
/// assert_eq!(squares[999], 998_001);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch {
    threads: usize,
    least_share: usize,
}

impl Batch {
    /// A batch that uses every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, the caller's included; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Hands a thread at least this many items at a time, if that many have arrived, however long they take.
    #[must_use]
    pub fn least_share(self, least_share: usize) -> Self {
        Self { least_share, ..self }
    }

    /// Calls `work` on every item, and `deliver` on the results, a few at a time and in order.
    ///
    /// Each thread calls `start` once, for state to keep between its items: a compiled solver, say.
    ///
    /// A result never waits for a later item to arrive: a thread takes several items only as far
    /// as the lower bound of their `size_hint` promises them. [`Reader`](super::Reader) promises
    /// what it has already read.
    ///
    /// # Errors
    ///
    /// The first error of `deliver`, once the jobs under way have ended.
    pub fn run<T: Send, S, R: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        // Each item is taken out of its share when its turn comes.
        let items = items.into_iter().map(|item| Cell::new(Some(item)));
        self.run_together(
            items,
            start,
            |own, share, results| share.iter().filter_map(Cell::take).try_for_each(|item| results(work(own, item))),
            deliver,
        )
    }

    /// As [`run`](Self::run), for work that goes faster on several items at once.
    ///
    /// `work` is given some neighbouring items, and a function to call on the result of each in turn. When that
    /// breaks, the items are taking long, and `work` should return: those left are shared out again.
    ///
    /// # Errors
    ///
    /// The first error of `deliver`, once the jobs under way have ended.
    ///
    /// # Panics
    ///
    /// If `work` gives no result, or more results than it was given items.
    pub fn run_together<T: Send, S, R: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &[T], &mut dyn FnMut(R) -> ControlFlow<()>) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (mut items, mut outcome) = (items.into_iter(), Ok(()));
        let mut deliver = |results| {
            outcome = deliver(results);
            outcome.is_ok()
        };
        let pipeline = Pipeline::new(&mut items, &mut deliver);
        self.on_each_thread(&|| {
            let mut own = start();
            pipeline.work(self.least_share, &mut |share, results| work(&mut own, share, results));
        });
        outcome
    }

    fn on_each_thread(&self, worker: &(dyn Fn() + Sync)) {
        let helpers = match self.threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.min(MOST_THREADS),
        } - 1;
        match (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build()) {
            Some(Ok(pool)) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| worker());
                worker();
            }),
            // If the system has no threads to give, the caller's does all the work.
            _ => worker(),
        }
    }
}

/// Works on some items, as in [`Batch::run_together`].
type Work<'a, T, R> = &'a mut dyn FnMut(&[T], &mut dyn FnMut(R) -> ControlFlow<()>) -> ControlFlow<()>;

/// Takes some results, and returns whether the batch goes on.
type Deliver<'a, R> = &'a mut (dyn FnMut(Vec<R>) -> bool + Send);

/// Neighbouring items or their results, and the position of the first in the stream.
type Share<T> = (u64, Vec<T>);

struct Pipeline<'a, T, R> {
    state: Mutex<State<'a, T, R>>,
    changed: Condvar,
}

struct State<'a, T, R> {
    /// Absent while a worker reads, which may block, and after the last item.
    items: Option<&'a mut (dyn Iterator<Item = T> + Send)>,
    taken: u64,
    ended: bool,
    given_back: Vec<Share<T>>,
    finished: Vec<Share<R>>,
    /// Absent while a worker delivers.
    deliver: Option<Deliver<'a, R>>,
    delivered: u64,
    abandoned: bool,
}

impl<'a, T, R> Pipeline<'a, T, R> {
    fn new(items: &'a mut (dyn Iterator<Item = T> + Send), deliver: Deliver<'a, R>) -> Self {
        let state = State {
            items: Some(items),
            taken: 0,
            ended: false,
            given_back: Vec::new(),
            finished: Vec::new(),
            deliver: Some(deliver),
            delivered: 0,
            abandoned: false,
        };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    fn work(&self, least: usize, work: Work<'_, T, R>) {
        let _guard = AbandonOnPanic(self);
        let (mut size, mut done) = (1, 0);
        // The first shares are small, so that the answers of a short input do not wait for one another.
        while let Some((first, mut share)) = self.take(size.min(1 + done / 8).max(least)) {
            let mut results = Vec::with_capacity(share.len());
            let began = Stopwatch::start();
            _ = work(&share, &mut |result| {
                results.push(result);
                if began.elapsed() < OVERDUE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let count = results.len();
            assert!((1..=share.len()).contains(&count), "{count} results were given for {} items", share.len());
            done += count;
            size = match began.elapsed() {
                spent if spent < SHARE_TIME => size.max(2 * count).min(LARGEST_SHARE),
                spent if spent < OVERDUE => (count * 3).div_ceil(4),
                _ => 1,
            };
            self.finish(first, results, share.split_off(count));
        }
    }

    /// The next share, of at most `most` items, or `None` when the batch is over.
    fn take(&self, most: usize) -> Option<Share<T>> {
        let mut state = self.lock();
        while !(state.abandoned || state.ended && state.delivered == state.taken) {
            if let Some(earliest) = (0..state.given_back.len()).min_by_key(|&place| state.given_back[place].0) {
                let (first, mut share) = state.given_back.swap_remove(earliest);
                if share.len() > most {
                    state.given_back.push((first + most as u64, share.split_off(most)));
                }
                return Some((first, share));
            }
            if state.finished.len() < BACKLOG
                && let Some(items) = state.items.take()
            {
                drop(state);
                let share = read_share(items, most);
                state = self.lock();
                self.changed.notify_all();
                state.ended = share.is_empty();
                if !state.ended {
                    let first = state.taken;
                    state.taken += share.len() as u64;
                    state.items = Some(items);
                    return Some((first, share));
                }
            } else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
        None
    }

    /// Files a share's results, gives back its `rest`, and delivers all that is next in order.
    fn finish(&self, first: u64, results: Vec<R>, rest: Vec<T>) {
        let mut state = self.lock();
        if !rest.is_empty() {
            state.given_back.push((first + results.len() as u64, rest));
        }
        state.finished.push((first, results));
        if let Some(deliver) = state.deliver.take() {
            while !state.abandoned
                && let Some(next) = state.finished.iter().position(|(first, _)| *first == state.delivered)
            {
                let (_, results) = state.finished.swap_remove(next);
                drop(state);
                let (count, goes_on) = (results.len() as u64, deliver(results));
                state = self.lock();
                state.delivered += count;
                state.abandoned |= !goes_on;
            }
            state.deliver = Some(deliver);
        }
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State<'a, T, R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits for one item, then adds those that have already arrived.
fn read_share<T>(items: &mut dyn Iterator<Item = T>, most: usize) -> Vec<T> {
    let Some(first) = items.next() else { return Vec::new() };
    let more = items.size_hint().0.min(most - 1);
    std::iter::once(first).chain(items.take(more)).collect()
}

/// Keeps the other workers from waiting for ever on a share whose worker has panicked.
struct AbandonOnPanic<'a, 'b, T, R>(&'a Pipeline<'b, T, R>);

impl<T, R> Drop for AbandonOnPanic<'_, '_, T, R> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().abandoned = true;
            self.0.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn results_keep_their_order_when_some_jobs_are_slow() {
        for threads in [0, 1, 2, 5] {
            let work = |(): &mut (), item: u32| {
                if item % 7000 == 6999 {
                    thread::sleep(OVERDUE);
                }
                item
            };
            let mut all = Vec::new();
            let deliver = |results: Vec<u32>| {
                all.extend(results);
                Ok::<_, ()>(())
            };
            Batch::new().threads(threads).run(0..30_000, || (), work, deliver).unwrap();
            assert!(all.into_iter().eq(0..30_000));
        }
    }

    #[test]
    fn a_result_is_delivered_before_the_next_item_arrives() {
        for threads in [1, 3] {
            // Each item is sent only in reply to the result before it.
            let (sender, items) = mpsc::channel();
            sender.send(0).unwrap();
            let mut sender = Some(sender);
            let mut last = 0;
            let deliver = |results: Vec<u32>| {
                last = results[0];
                sender.take_if(|_| last == 200);
                sender.as_ref().map_or(Ok(()), |sender| sender.send(last))
            };
            Batch::new().threads(threads).run(items, || (), |(), item| item + 1, deliver).unwrap();
            assert_eq!(last, 200);
        }
    }

    #[test]
    fn reading_does_not_run_far_ahead_of_delivery() {
        let read = AtomicUsize::new(0);
        let items = (0..).inspect(|_| _ = read.fetch_add(1, SeqCst));
        let deliver = |_| {
            thread::sleep(Duration::from_millis(100));
            Err("full")
        };
        assert_eq!(Batch::new().threads(2).run(items, || (), |(), item: u64| item, deliver), Err("full"));
        assert!(read.into_inner() <= (BACKLOG + 2) * LARGEST_SHARE);
    }

    #[test]
    #[should_panic = "panicked"]
    fn a_panic_in_a_job_reaches_the_caller() {
        let work = |(): &mut (), item: u32| assert!(item != 50, "the job panicked");
        _ = Batch::new().threads(3).run(0.., || (), work, |_| Ok::<_, ()>(()));
    }
}
