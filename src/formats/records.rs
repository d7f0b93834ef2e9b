//! The records found so far, and which of them the text between records belongs to.

use std::collections::VecDeque;

use super::harmless::{Claim, Doubt};
use super::record::{Aside, Body, Record};
use super::wanted::Wanted;
use super::{Cause, Kind, Line, ReadError, limits};

/// How many skipped lines are remembered.
const SKIPPED_LINES: usize = 10;

#[derive(Default)]
pub(crate) struct Records {
    /// The newest is held back while rules may still follow it.
    pub(super) queue: VecDeque<Record>,
    pub(super) wanted: Wanted,
    /// The title for the next record.
    pub(super) title: Option<Box<str>>,
    /// How many there have been.
    pub(super) count: u64,
    pub(super) skipped: Vec<u64>,
    is_holding: bool,
    /// Whether an empty line has come since the newest record.
    is_after_gap: bool,
    loose: Loose,
    /// Whether this input has had rules above a puzzle, so that those between two puzzles may belong to either.
    has_rules_above: bool,
}

/// The asides since the newest record, while it is open whether they go with that or with the next.
#[derive(Default)]
struct Loose {
    asides: Vec<Aside>,
    bytes: usize,
    /// Whether they start straight below the newest record.
    touches_last: bool,
    /// Whether they start under a title, or with no record above.
    heads_next: bool,
    /// Whether one names a place, and so is no heading such as "Diagonal".
    has_place: bool,
}

impl Records {
    /// How many records can be handed out.
    pub(super) fn ready(&self) -> usize {
        self.queue.len() - usize::from(self.is_holding)
    }

    #[inline]
    pub(super) fn add(&mut self, line: u64, body: Body) {
        let asides = if self.loose.asides.is_empty() { Vec::new() } else { self.share_loose() };
        self.queue.push_back(Record { line, title: self.title.take(), wanted: self.wanted, body, asides });
        self.count += 1;
        (self.is_holding, self.is_after_gap) = (true, false);
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        self.add(error.line(), Body::unreadable(error));
    }

    /// The newest record, unless it has been let go.
    pub(super) fn last(&mut self) -> Option<&mut Record> {
        self.queue.back_mut().filter(|_| self.is_holding)
    }

    /// Casts a doubt on the newest records, from the one that was added when there were `count`.
    pub(super) fn doubt_since(&mut self, count: u64, doubt: &Doubt) {
        let newest = self.queue.iter_mut().rev().take((self.count - count) as usize);
        newest.for_each(|record| record.asides.push(Aside::Doubt(doubt.clone())));
    }

    pub(super) fn doubt_last(&mut self, doubt: Option<Doubt>) {
        if let (Some(doubt), Some(last)) = (doubt, self.last()) {
            last.asides.push(Aside::Doubt(doubt));
        }
    }

    /// Takes a line between records that is, or may be, a rule.
    pub(super) fn aside(&mut self, line: Line<'_>, aside: Aside, has_place: bool) {
        let loose = &mut self.loose;
        if loose.asides.is_empty() {
            let touches_last = self.is_holding && !self.is_after_gap;
            let heads_next = !touches_last && (!self.is_holding || self.title.is_some() || self.has_rules_above);
            *loose = Loose { touches_last, heads_next, ..Loose::default() };
        }
        if loose.bytes <= limits::RECORD_BYTES {
            loose.bytes += line.text.len().max(size_of::<Aside>());
            loose.has_place |= has_place;
            let fits = line.within_limit("bytes in a puzzle", limits::RECORD_BYTES, loose.bytes);
            loose.asides.push(fits.map_or_else(|error| Aside::Doubt(error.into()), |()| aside));
        }
    }

    pub(super) fn doubt(&mut self, line: Line<'_>, doubt: Doubt) {
        let has_place = doubt.unless.is_none();
        self.aside(line, Aside::Doubt(doubt), has_place);
    }

    /// An empty line has come between records.
    pub(super) fn gap(&mut self) {
        self.is_after_gap = true;
        if self.loose.touches_last || self.loose.has_place && !self.loose.heads_next {
            self.give_loose_to_last();
        }
    }

    /// The input has nothing more for now, so the newest record is let go.
    pub(super) fn pause(&mut self, is_after_gap: bool) {
        let awaits_rules = self.wanted.kind == Some(Kind::Variant) && !is_after_gap;
        if awaits_rules && self.last().is_some_and(|last| !matches!(last.body, Body::String(..))) {
            return;
        }
        if !self.loose.heads_next {
            self.give_loose_to_last();
        } else if self.count > 0 && self.loose.has_place {
            self.refuse_loose();
        }
        self.is_holding = false;
    }

    pub(super) fn finish(&mut self) {
        if self.loose.heads_next {
            self.refuse_loose()
        } else {
            self.give_loose_to_last()
        }
        self.is_holding = false;
    }

    pub(super) fn note_skipped(&mut self, line: Line<'_>) {
        if self.skipped.len() < SKIPPED_LINES {
            self.skipped.push(line.number);
        }
    }

    fn give_loose_to_last(&mut self) {
        let asides = std::mem::take(&mut self.loose).asides;
        if let Some(last) = self.last() {
            last.asides.extend(asides);
        }
    }

    /// Makes a record of asides that have no puzzle to go with.
    fn refuse_loose(&mut self) {
        let error = match std::mem::take(&mut self.loose).asides.into_iter().next() {
            Some(Aside::Doubt(doubt)) => doubt.error,
            Some(Aside::Rule(line)) => line.as_line().malformed(
                "no puzzle is open above this rule; to type a variant in by hand, name its kind, and end it with an empty line",
            ),
            None => return,
        };
        self.fail(error);
    }

    /// The asides for a record that follows the loose ones. Where they could belong to either, both are in doubt.
    #[cold]
    fn share_loose(&mut self) -> Vec<Aside> {
        if self.loose.touches_last && self.loose.has_place && !self.has_rules_above {
            self.give_loose_to_last();
            return Vec::new();
        }
        let Loose { asides, touches_last, has_place, .. } = std::mem::take(&mut self.loose);
        self.has_rules_above |= has_place;
        let misplaced = |aside| match aside {
            Aside::Rule(line) => {
                let cause = "a rule goes straight below its sudoku, with an empty line before the next puzzle";
                let error = ReadError::new(line.number, Cause::Malformed(cause.into()));
                Aside::Doubt(Doubt { error, unless: (!has_place).then_some(Claim::Kind(Kind::Variant)) })
            }
            doubt => doubt,
        };
        let doubts: Vec<_> = asides.into_iter().map(misplaced).collect();
        if let Some(last) = self.last().filter(|_| touches_last) {
            last.asides.extend(doubts.clone());
        }
        doubts
    }
}
