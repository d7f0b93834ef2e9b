//! The least of the 3,359,232 arrangements of a 9x9, each with its digits renamed in order of appearance ("minlex").
//!
//! The form is built a row at a time, keeping every arrangement that ties for the least rows so far. Columns that have
//! been blank in all those rows are *loose*: their order has not mattered yet, so one arrangement stands for all orders.
//! Blanks come first, so loose columns are at the front of their stack, and loose stacks at the front of the grid.

/// Digits, with 0 for a blank.
pub(super) type Rows = [[u8; 9]; 9];

pub(super) fn least_form(rows: &Rows) -> Rows {
    let columns: Rows = std::array::from_fn(|column| rows.map(|row| row[column]));
    let mut tied = vec![Arrangement::of(rows), Arrangement::of(&columns)];
    let mut contest = Contest { least: 0, tied: Vec::new() };
    std::array::from_fn(|place| {
        contest.least = Digits::MAX;
        for arrangement in tied.drain(..) {
            for row in arrangement.rows_for(place) {
                contest.enter(arrangement.with_row(row), 0, 0);
            }
        }
        std::mem::swap(&mut tied, &mut contest.tied);
        std::array::from_fn(|column| (contest.first(column + 1) & 0xf) as u8)
    })
}

/// The start of a row, four bits to a digit, so that rows of one length compare as numbers.
type Digits = u64;

/// A set of rows or columns.
type Lines = u16;

#[derive(Clone, Copy)]
struct Arrangement<'a> {
    source: &'a Rows,
    used_rows: Lines,
    latest_row: u8,
    /// The column of the source that is at each place.
    columns: [u8; 9],
    /// The columns that have a given in a row before the latest.
    settled: Lines,
    /// The columns that have a given in the latest row.
    filled: Lines,
    /// The new name of each digit, or 0 if it has not appeared.
    names: [u8; 10],
    named: u8,
}

impl<'a> Arrangement<'a> {
    fn of(source: &'a Rows) -> Self {
        let columns = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        Self { source, used_rows: 0, latest_row: 0, columns, settled: 0, filled: 0, names: [0; 10], named: 0 }
    }

    /// The rows that may go at a place: any that begins a new band, or else one from the band under way.
    fn rows_for(&self, place: usize) -> impl Iterator<Item = usize> {
        let band = usize::from(self.latest_row) / 3 * 3;
        let rows = if place.is_multiple_of(3) { 0..9 } else { band..band + 3 };
        let is_unused = |row: &usize| self.used_rows & 1 << row == 0;
        // Of equal rows in a band, which are usually blank ones, the first stands for all.
        let has_twin =
            move |row: usize| (row / 3 * 3..row).filter(is_unused).any(|twin| self.source[twin] == self.source[row]);
        rows.filter(is_unused).filter(move |&row| !has_twin(row))
    }

    fn with_row(self, row: usize) -> Self {
        Self {
            used_rows: self.used_rows | 1 << row,
            latest_row: row as u8,
            settled: self.settled | self.filled,
            filled: (0..9).map(|column| Lines::from(self.source[row][column] != 0) << column).sum(),
            ..self
        }
    }

    /// The column at a place.
    fn column(&self, place: usize) -> Lines {
        1 << self.columns[place]
    }

    /// The columns of the stack at a place.
    fn stack(&self, place: usize) -> Lines {
        0b111 << (self.columns[place] / 3 * 3)
    }

    /// Those of some places whose column or stack could move to the first. A blank one beats all the others.
    fn rivals(
        &self,
        places: impl Iterator<Item = usize>,
        columns_at: impl Fn(&Self, usize) -> Lines,
    ) -> impl Iterator<Item = usize> {
        let mut rivals: Lines = 0;
        for place in places.take_while(|&place| columns_at(self, place) & self.settled == 0) {
            if columns_at(self, place) & self.filled == 0 {
                rivals = 1 << place;
                break;
            }
            rivals |= 1 << place;
        }
        std::iter::from_fn(move || {
            let place = (rivals != 0).then_some(rivals.trailing_zeros() as usize)?;
            rivals &= rivals - 1;
            Some(place)
        })
    }

    /// The new name of the latest row's digit at a place.
    fn name_at(&mut self, place: usize) -> u8 {
        let digit = usize::from(self.source[usize::from(self.latest_row)][usize::from(self.columns[place])]);
        if digit != 0 && self.names[digit] == 0 {
            self.named += 1;
            self.names[digit] = self.named;
        }
        self.names[digit]
    }
}

/// The least row that has been found for one place, and the arrangements that give it.
struct Contest<'a> {
    least: Digits,
    tied: Vec<Arrangement<'a>>,
}

impl<'a> Contest<'a> {
    /// So many digits of the least row.
    fn first(&self, count: usize) -> Digits {
        self.least >> (4 * (9 - count))
    }

    /// Tries each way to finish the latest row, which begins with `digits` before `place`.
    fn enter(&mut self, arrangement: Arrangement<'a>, place: usize, digits: Digits) {
        if place == 9 {
            if digits < self.least {
                self.least = digits;
                self.tied.clear();
            }
            self.tied.push(arrangement);
        } else if place.is_multiple_of(3) && arrangement.stack(place) & arrangement.settled == 0 {
            for rival in arrangement.rivals((place..9).step_by(3), Arrangement::stack) {
                let mut moved = arrangement;
                for offset in 0..3 {
                    moved.columns.swap(place + offset, rival + offset);
                }
                self.choose_column(moved, place, digits);
            }
        } else {
            self.choose_column(arrangement, place, digits);
        }
    }

    fn choose_column(&mut self, arrangement: Arrangement<'a>, place: usize, digits: Digits) {
        if arrangement.column(place) & arrangement.settled != 0 {
            return self.write_digit(arrangement, place, digits);
        }
        for rival in arrangement.rivals(place..place / 3 * 3 + 3, Arrangement::column) {
            let mut moved = arrangement;
            moved.columns.swap(place, rival);
            self.write_digit(moved, place, digits);
        }
    }

    fn write_digit(&mut self, mut arrangement: Arrangement<'a>, place: usize, digits: Digits) {
        let digits = digits << 4 | Digits::from(arrangement.name_at(place));
        if digits <= self.first(place + 1) {
            self.enter(arrangement, place + 1, digits);
        }
    }
}
