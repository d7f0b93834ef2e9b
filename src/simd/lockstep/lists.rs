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
        let mut number = 0;
        for Run { length, items } in &self.runs {
            number = match *length {
                2 => visit_run(items, 2, number, &mut visit),
                3 => visit_run(items, 3, number, &mut visit),
                4 => visit_run(items, 4, number, &mut visit),
                9 => visit_run(items, 9, number, &mut visit),
                16 => visit_run(items, 16, number, &mut visit),
                length => visit_run(items, length, number, &mut visit),
            };
        }
    }
}

/// Returns the number of the list after the run.
#[inline(always)]
fn visit_run(items: &[u32], length: usize, mut number: usize, visit: &mut impl FnMut(usize, &[u32])) -> usize {
    for list in items.chunks_exact(length) {
        visit(number, list);
        number += 1;
    }
    number
}
