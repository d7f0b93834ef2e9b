//! Many short lists of numbers, laid out for the loops of an iteration.

/// Lists that are not empty, in runs of equal length.
#[derive(Debug)]
pub(super) struct Lists {
    runs: Vec<Run>,
    count: usize,
}

#[derive(Debug)]
struct Run {
    length: usize,
    /// The lists, end to end.
    items: Vec<u32>,
}

impl Lists {
    pub(super) fn new(lists: &[Vec<u32>]) -> Self {
        let runs = lists.chunk_by(|a, b| a.len() == b.len());
        Self { runs: runs.map(|run| Run { length: run[0].len(), items: run.concat() }).collect(), count: lists.len() }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Calls `visit` on the number and the items of each list.
    ///
    /// A loop of known length is unrolled and keeps its vectors in registers, so each common length gets a
    /// copy of `visit` in which it is a constant.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, &[u32])) {
        let mut first = 0;
        for Run { length, items } in &self.runs {
            match *length {
                2 => visit_run::<2>(items, first, &mut visit),
                3 => visit_run::<3>(items, first, &mut visit),
                4 => visit_run::<4>(items, first, &mut visit),
                9 => visit_run::<9>(items, first, &mut visit),
                16 => visit_run::<16>(items, first, &mut visit),
                length => {
                    for (number, list) in (first..).zip(items.chunks_exact(length)) {
                        visit(number, list);
                    }
                }
            }
            first += items.len() / length;
        }
    }
}

/// `visit` gets a copy of each list, which none of its writes can change. So each item is loaded and checked only once.
#[inline(always)]
fn visit_run<const LENGTH: usize>(items: &[u32], first: usize, visit: &mut impl FnMut(usize, &[u32])) {
    for (number, &list) in (first..).zip(items.as_chunks::<LENGTH>().0) {
        visit(number, &list);
    }
}
