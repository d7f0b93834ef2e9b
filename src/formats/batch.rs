//! Working through a stream of items on several threads, in order.
//!
//! There is no reading thread and no writing thread. Each worker takes a share of the items, works
//! through it, and delivers whichever results are next in order. So one thread pays for no hand-off,
//! and two threads keep two cores busy. A share is a few milliseconds of work: hundreds of easy
//! puzzles, or a single hard one.

use std::collections::BTreeMap;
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
const LARGEST_SHARE: usize = 512;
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
        let one_by_one = |own: &mut S, share: Vec<T>, results: &mut Results<R>| {
            let mut rest = share.into_iter();
            _ = rest.try_for_each(|item| results.push(work(own, item)));
            rest.collect()
        };
        self.run_pipeline(items.into_iter(), start, one_by_one, deliver)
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
        deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let together = |own: &mut S, mut share: Vec<T>, results: &mut Results<R>| {
            _ = work(own, &share, &mut |result| results.push(result));
            let count = results.list.len();
            assert!((1..=share.len()).contains(&count), "{count} results were given for {} items", share.len());
            share.split_off(count)
        };
        self.run_pipeline(items.into_iter(), start, together, deliver)
    }

    /// `work` takes a share, and returns the items that it did not get to.
    fn run_pipeline<T: Send, S, R: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Vec<T>, &mut Results<R>) -> Vec<T> + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let line = Pipeline::new(items, deliver);
        let worker = || line.work(start(), self.least_share, &work);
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
        line.lock().error.take().map_or(Ok(()), Err)
    }
}

/// Those of one share.
struct Results<R> {
    list: Vec<R>,
    began: Stopwatch,
}

impl<R> Results<R> {
    /// Breaks once the share is overdue.
    fn push(&mut self, result: R) -> ControlFlow<()> {
        self.list.push(result);
        if self.began.elapsed() < OVERDUE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

struct Pipeline<I: Iterator, R, D, E> {
    state: Mutex<State<I, R, D, E>>,
    changed: Condvar,
}

/// Shares are keyed by the position of their first item in the stream.
struct State<I: Iterator, R, D, E> {
    /// Absent while a worker reads, which may block, and after the last item.
    items: Option<I>,
    taken: u64,
    ended: bool,
    given_back: BTreeMap<u64, Vec<I::Item>>,
    finished: BTreeMap<u64, Vec<R>>,
    /// Absent while a worker delivers.
    deliver: Option<D>,
    delivered: u64,
    abandoned: bool,
    error: Option<E>,
}

impl<I: Iterator, R, D: FnMut(Vec<R>) -> Result<(), E>, E> Pipeline<I, R, D, E> {
    fn new(items: I, deliver: D) -> Self {
        let state = State {
            items: Some(items),
            taken: 0,
            ended: false,
            given_back: BTreeMap::new(),
            finished: BTreeMap::new(),
            deliver: Some(deliver),
            delivered: 0,
            abandoned: false,
            error: None,
        };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    fn work<S>(&self, mut own: S, least: usize, work: impl Fn(&mut S, Vec<I::Item>, &mut Results<R>) -> Vec<I::Item>) {
        let _guard = AbandonOnPanic(self);
        let (mut size, mut done) = (1, 0);
        // The first shares are small, so that the answers of a short input do not wait for one another.
        while let Some((first, share)) = self.take(size.min(1 + done / 8).max(least)) {
            let mut results = Results { list: Vec::with_capacity(share.len()), began: Stopwatch::start() };
            let rest = work(&mut own, share, &mut results);
            let count = results.list.len();
            done += count;
            size = match results.began.elapsed() {
                spent if spent < SHARE_TIME => size.max(2 * count).min(LARGEST_SHARE),
                spent if spent < OVERDUE => (count * 3).div_ceil(4),
                _ => 1,
            };
            self.finish(first, results.list, rest);
        }
    }

    /// The next share, of at most `most` items, or `None` when the batch is over.
    fn take(&self, most: usize) -> Option<(u64, Vec<I::Item>)> {
        let mut state = self.lock();
        while !(state.abandoned || state.ended && state.delivered == state.taken) {
            if let Some((first, mut share)) = state.given_back.pop_first() {
                if share.len() > most {
                    state.given_back.insert(first + most as u64, share.split_off(most));
                }
                return Some((first, share));
            }
            if state.finished.len() < BACKLOG
                && let Some(mut items) = state.items.take()
            {
                drop(state);
                let share = read_share(&mut items, most);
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
    fn finish(&self, first: u64, results: Vec<R>, rest: Vec<I::Item>) {
        let mut state = self.lock();
        if !rest.is_empty() {
            state.given_back.insert(first + results.len() as u64, rest);
        }
        state.finished.insert(first, results);
        if let Some(mut deliver) = state.deliver.take() {
            while let next = state.delivered
                && let Some(results) = state.finished.remove(&next)
            {
                drop(state);
                let count = results.len() as u64;
                let outcome = deliver(results);
                state = self.lock();
                match outcome {
                    Ok(()) => state.delivered += count,
                    Err(error) => (state.abandoned, state.error) = (true, Some(error)),
                }
            }
            state.deliver = Some(deliver);
        }
        self.changed.notify_all();
    }
}

impl<I: Iterator, R, D, E> Pipeline<I, R, D, E> {
    fn lock(&self) -> MutexGuard<'_, State<I, R, D, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits for one item, then adds those that have already arrived.
fn read_share<I: Iterator>(items: &mut I, most: usize) -> Vec<I::Item> {
    let Some(first) = items.next() else { return Vec::new() };
    let more = items.size_hint().0.min(most - 1);
    std::iter::once(first).chain(items.take(more)).collect()
}

/// Keeps the other workers from waiting for ever on a share whose worker has panicked.
struct AbandonOnPanic<'a, I: Iterator, R, D, E>(&'a Pipeline<I, R, D, E>);

impl<I: Iterator, R, D, E> Drop for AbandonOnPanic<'_, I, R, D, E> {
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
