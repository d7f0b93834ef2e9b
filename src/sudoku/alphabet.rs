/// How values are written at one character a cell. A board whose letters are of both cases counts as capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, then `A` to `Z` for 10 to 35.
    #[default]
    FromOne,
    /// `0` to `9` for 1 to 10, then `A` to `Z`: hexadecimal on a 16x16 board.
    FromZero,
    /// `A` to `Z` for 1 to 26.
    Letters,
    /// [`FromOne`](Self::FromOne) in lower case.
    LowerFromOne,
    /// [`FromZero`](Self::FromZero) in lower case.
    LowerFromZero,
    /// [`Letters`](Self::Letters) in lower case.
    LowerLetters,
}

impl Alphabet {
    /// The character for a value, unless the alphabet ends before it.
    ///
    /// ```
    /// use dwindle::sudoku::Alphabet;
    ///
    /// assert_eq!(Alphabet::FromOne.symbol(16), Some('G'));
    /// assert_eq!(Alphabet::FromZero.symbol(16), Some('F'));
    /// assert_eq!(Alphabet::Letters.symbol(27), None);
    /// ```
    pub fn symbol(self, value: i32) -> Option<char> {
        let place = usize::try_from(value).ok()?.checked_sub(1)?;
        self.symbols().as_bytes().get(place).copied().map(char::from)
    }

    pub(super) fn value(self, symbol: char) -> Option<i32> {
        let digit = symbol.to_digit(36)? as i32;
        let value = match self {
            Self::FromOne | Self::LowerFromOne => digit,
            Self::FromZero | Self::LowerFromZero => digit + 1,
            Self::Letters | Self::LowerLetters => digit - 9,
        };
        (value > 0).then_some(value)
    }

    pub(super) fn in_lower_case(self) -> Self {
        match self {
            Self::FromOne | Self::LowerFromOne => Self::LowerFromOne,
            Self::FromZero | Self::LowerFromZero => Self::LowerFromZero,
            Self::Letters | Self::LowerLetters => Self::LowerLetters,
        }
    }

    /// Whether there is a character for every value of a board.
    pub(super) fn covers(self, size: usize) -> bool {
        size <= self.symbols().len()
    }

    fn symbols(self) -> &'static str {
        const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        const LOWER: &str = "0123456789abcdefghijklmnopqrstuvwxyz";
        match self {
            Self::FromOne => &SYMBOLS[1..],
            Self::FromZero => SYMBOLS,
            Self::Letters => &SYMBOLS[10..],
            Self::LowerFromOne => &LOWER[1..],
            Self::LowerFromZero => LOWER,
            Self::LowerLetters => &LOWER[10..],
        }
    }
}
