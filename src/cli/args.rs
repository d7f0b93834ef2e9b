//! The command line.

use std::ffi::OsString;
use std::num::NonZero;
use std::ops::{Bound, RangeBounds};
use std::sync::OnceLock;
use std::time::Duration;

use crate::Method;
use crate::formats::Encoding;
use crate::grid::{Difficulty, Symmetry};
use crate::puzzles::{Kind, Kinds};
use crate::sudoku::Shape;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

/// The kinds that this process reads. The parser of the arguments lists them, and has no other way to be told.
pub(crate) static KINDS: OnceLock<Kinds> = OnceLock::new();

pub(crate) fn kinds() -> &'static Kinds {
    KINDS.get_or_init(Kinds::builtin)
}

const EXAMPLES: &str = "\
Examples:
  dwindle generate | dwindle solve            make a sudoku, and solve it
  dwindle solve --output line puzzles.txt     one answer a line, on every core
  dwindle solve --puzzle kenken 3:_aba_3a,s1m3a7m3
  dwindle explain puzzle.txt                  the steps, or why there is no solution

Exit status: 0 if every puzzle has a solution, 1 if one has none or is unknown,
2 for bad input or usage.";

const SOLVE_EXAMPLES: &str = "\
Examples:
  dwindle solve puzzle.txt
  dwindle solve 1.....2..3.....4
  dwindle solve --output line --time-limit 10s --stats puzzles.csv > answers.txt
  dwindle solve --output svg --puzzle killer killer.txt > solved.svg";

const COUNT_EXAMPLES: &str = "\
Examples:
  dwindle count --limit 1000 puzzles.txt
  dwindle count --shard 3/8 puzzle.txt        the eight shards add up to the whole";

const GENERATE_EXAMPLES: &str = "\
Examples:
  dwindle generate --difficulty hard --symmetry half-turn
  dwindle generate --count 1000 --seed 1 --output line > puzzles.txt
  dwindle generate --puzzle killer --difficulty medium
  dwindle generate --rules anti-knight --min-clues 20
  dwindle generate --puzzle futoshiki --size 6 --output svg > puzzle.svg";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  dwindle explain puzzle.txt
  dwindle explain --dot puzzle.txt | dot -Tsvg > tree.svg";

const RATE_EXAMPLES: &str = "\
Examples:
  dwindle rate puzzles.txt
  dwindle rate puzzles.txt | paste - puzzles.txt | sort -n";

const HINT_EXAMPLES: &str = "\
Examples:
  dwindle hint puzzle.txt
  dwindle hint puzzle.txt --entries 'r1c2=5 r4c4=9'
  dwindle hint 1.....2..3.....4 --entries 12..34..........";

const CANDIDATES_EXAMPLES: &str = "\
Examples:
  dwindle candidates --time-limit 10s draft.txt
  dwindle candidates --spare-clues --output json puzzle.txt";

const DRAW_EXAMPLES: &str = "\
Examples:
  dwindle draw puzzle.txt
  dwindle draw --output svg --puzzle killer killer.txt > blank.svg";

const CONVERT_EXAMPLES: &str = "\
Examples:
  dwindle convert --to link thermo.txt
  dwindle generate --puzzle killer | dwindle convert --to text";

const CANONICAL_EXAMPLES: &str = "\
Examples:
  dwindle canonical puzzles.txt | sort -u     each puzzle once, however it was disguised";

const BOOK_EXAMPLES: &str = "\
Examples:
  dwindle generate --count 12 | dwindle book > book.html
  dwindle book --title 'For the train' --per-page 6 killers.txt loops.txt > book.html";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(dwindle completions bash)
  dwindle completions fish > ~/.config/fish/completions/dwindle.fish";

/// Solves, counts, generates, explains and draws sudoku and other grid puzzles.
#[derive(Parser)]
#[command(name = "dwindle", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve puzzles, and prove each solution unique
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(Solve),
    /// Count the solutions of each puzzle
    #[command(after_help = COUNT_EXAMPLES)]
    Count(Count),
    /// Make puzzles that have exactly one solution
    #[command(after_help = GENERATE_EXAMPLES, hide = !kinds().iter().any(|kind| is_generated(&kind)))]
    Generate(Generate),
    /// Solve in steps that a person can follow, or say why there is no solution
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// Print each puzzle's rating, its grade and the hardest technique that it needs
    #[command(after_help = RATE_EXAMPLES)]
    Rate(Rate),
    /// Give only the steps to the next cell, or say which entries are wrong
    #[command(after_help = HINT_EXAMPLES)]
    Hint(Hint),
    /// Show the values that each cell takes in some solution
    #[command(after_help = CANDIDATES_EXAMPLES)]
    Candidates(Candidates),
    /// Draw puzzles without solving them
    #[command(after_help = DRAW_EXAMPLES)]
    Draw(Draw),
    /// Write puzzles as text, as lines or as links, all of which read back
    #[command(after_help = CONVERT_EXAMPLES)]
    Convert(Convert),
    /// Print the least form of each 9x9 sudoku, which is the same for all that are equivalent
    #[command(after_help = CANONICAL_EXAMPLES)]
    Canonical(Canonical),
    /// Print puzzles as a book in HTML, with their grades, and the answers at the back
    #[command(after_help = BOOK_EXAMPLES)]
    Book(Book),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub(crate) fn output(&self) -> Output {
        match self {
            Self::Solve(Solve { output, .. })
            | Self::Generate(Generate { output, .. })
            | Self::Explain(Explain { output, .. })
            | Self::Rate(Rate { output, .. })
            | Self::Hint(Hint { output, .. })
            | Self::Candidates(Candidates { output, .. })
            | Self::Draw(Draw { output, .. }) => *output,
            Self::Count(_) | Self::Convert(_) | Self::Canonical(_) | Self::Book(_) | Self::Completions { .. } => {
                Output::Line
            }
        }
    }
}

#[derive(Args)]
pub(crate) struct Input {
    /// Files, `-` for standard input (the default), or the puzzle itself
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) files: Vec<OsString>,
    /// The kind of puzzle [default: recognised from the content]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = kind(|_| true))]
    pub(crate) puzzle: Option<Kind>,
    /// A sudoku's boxes, such as 3x2 [default: as square as can be, wider than tall]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = boxes)]
    pub(crate) boxes: Option<Shape>,
    /// The encoding of input that has no byte-order mark, such as latin1 or utf-16le [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
}

#[derive(Args, Default)]
pub(crate) struct Effort {
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up on a puzzle after this long, such as 500ms, 10s or 2m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(crate) time_limit: Option<Duration>,
}

impl Effort {
    /// This asks the system, so it is not for every puzzle.
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How to print each answer
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid")]
    pub(crate) output: Output,
    /// Stop at the first solution, without proving it unique
    #[arg(long)]
    pub(crate) first: bool,
    /// How to search: by classic backtracking, by filling in every forced cell first, or the fastest way
    #[arg(long, ignore_case = true, value_parser = one_of(Method::ALL), default_value = "auto")]
    pub(crate) method: Method,
    #[command(flatten)]
    pub(crate) effort: Effort,
    /// Print totals to standard error
    #[arg(long)]
    pub(crate) stats: bool,
}

#[derive(Args)]
pub(crate) struct Count {
    #[command(flatten)]
    pub(crate) input: Input,
    /// Stop each count at N, and print it with a `+`
    #[arg(long, value_name = "N")]
    pub(crate) limit: Option<NonZero<u64>>,
    /// Count only part K of N, from 1/N to N/N
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub(crate) shard: Option<(usize, usize)>,
    #[command(flatten)]
    pub(crate) effort: Effort,
    /// Print totals to standard error
    #[arg(long)]
    pub(crate) stats: bool,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// The kind of puzzle
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = kind(is_generated))]
    #[arg(default_value = kinds().iter().find(is_generated).map(Kind::name))]
    pub(crate) puzzle: Kind,
    /// Cells in a row [default: the usual size for the kind]
    #[arg(long, value_name = "N")]
    pub(crate) size: Option<usize>,
    /// Further rules for a sudoku, killer or jigsaw: a file of typed rules or of any variant, or one rule itself
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) rules: Option<OsString>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) count: u64,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
    /// The symmetry of the givens
    #[arg(long, ignore_case = true, value_parser = one_of(Symmetry::ALL), default_value = "none")]
    pub(crate) symmetry: Symmetry,
    /// Leave at least this many clues, counting givens, cages, lines and signs alike
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) min_clues: usize,
    /// The grade: easy is rated below 1.5, medium below 2.5, and hard below 5 [default: any]
    #[arg(long, ignore_case = true, value_parser = one_of(Difficulty::ALL))]
    pub(crate) difficulty: Option<Difficulty>,
    /// The rating, from 1 to 12: 3..4.5 is from 3 to below 4.5, and 3..=4.5, 7.., ..3 and 4.2 also work
    #[arg(long, value_name = "RANGE", value_parser = ratings, conflicts_with = "difficulty")]
    pub(crate) rating: Option<(Bound<f64>, Bound<f64>)>,
    /// How to print each puzzle
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid")]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How to print the steps
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid", conflicts_with = "dot")]
    #[arg(value_parser = among(&["grid", "json"]))]
    pub(crate) output: Output,
    /// Print the search tree as Graphviz DOT, and not the steps
    #[arg(long)]
    pub(crate) dot: bool,
    /// The most nodes in that tree
    #[arg(long, value_name = "N", default_value_t = 500, requires = "dot")]
    pub(crate) nodes: usize,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Rate {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How to print each rating
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "line")]
    #[arg(value_parser = among(&["line", "json"]))]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Hint {
    #[command(flatten)]
    pub(crate) input: Input,
    /// What you have filled in, or a file of it: such as 'r1c2=5 r4c4-r4c5=1', or every cell, with . for an empty one
    #[arg(long, short, value_name = "CELLS")]
    pub(crate) entries: Option<String>,
    /// How to print the hint
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid")]
    #[arg(value_parser = among(&["grid", "json"]))]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Candidates {
    #[command(flatten)]
    pub(crate) input: Input,
    /// Also list the clues that are not needed, if there is exactly one solution
    #[arg(long)]
    pub(crate) spare_clues: bool,
    /// How to print the candidates
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid")]
    #[arg(value_parser = among(&["grid", "json", "svg"]))]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Draw {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How to draw each puzzle
    #[arg(long, short, value_name = "FORM", ignore_case = true, default_value = "grid")]
    #[arg(value_parser = among(&["grid", "svg"]))]
    pub(crate) output: Output,
}

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How to write each puzzle
    #[arg(long, value_name = "FORM", ignore_case = true, default_value = "text")]
    pub(crate) to: Form,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Canonical {
    #[command(flatten)]
    pub(crate) input: Input,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

#[derive(Args)]
pub(crate) struct Book {
    #[command(flatten)]
    pub(crate) input: Input,
    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Puzzles")]
    pub(crate) title: String,
    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=24))]
    pub(crate) per_page: u8,
    #[command(flatten)]
    pub(crate) effort: Effort,
}

/// A way to write a puzzle down.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Form {
    /// A sudoku's grid with its rules typed below; a line for other kinds
    Text,
    /// A sudoku's cells, a game ID or a link
    Line,
    /// To f-puzzles for any sudoku, and to puzz.link for other kinds
    Link,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Output {
    /// A drawing, for a terminal
    Grid,
    /// One line a puzzle
    Line,
    /// One object a line
    Json,
    /// A picture, to print
    Svg,
}

/// A parser that lists the library's own names in the help and in completions.
fn one_of<T: std::fmt::Display + Clone + Send + Sync + 'static>(
    all: impl AsRef<[T]>,
) -> impl TypedValueParser<Value = T> {
    let choices = all.as_ref().to_vec();
    let names = PossibleValuesParser::new(choices.iter().map(|choice| &*choice.to_string().leak()));
    names.try_map(move |name| {
        choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(&name)).cloned().ok_or("no such choice")
    })
}

/// A parser of the kinds that pass a test. It lists their first names, and takes the others too.
fn kind(is_offered: fn(&Kind) -> bool) -> impl TypedValueParser<Value = Kind> {
    let names =
        kinds().iter().filter(is_offered).map(|kind| PossibleValue::new(kind.name()).aliases(&kind.names()[1..]));
    PossibleValuesParser::new(names).try_map(|name| kinds().find(&name).ok_or("no kind has this name"))
}

fn is_generated(kind: &Kind) -> bool {
    kind.generated_size().is_some()
}

fn among(forms: &'static [&'static str]) -> impl TypedValueParser<Value = Output> {
    PossibleValuesParser::new(forms).try_map(|name| Output::from_str(&name, true))
}

fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

fn boxes(text: &str) -> Result<Shape, String> {
    let (rows, columns) = pair(text, &['x', 'X']).ok_or("expected ROWSxCOLUMNS, such as 3x2")?;
    Shape::new(rows, columns).map_err(|error| error.to_string())
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    pair(text, &['/']).filter(|(part, parts)| (1..=*parts).contains(part)).ok_or("expected K/N, with K from 1 to N")
}

fn ratings(text: &str) -> Result<(Bound<f64>, Bound<f64>), &'static str> {
    let bound = |text: &str, bound: fn(f64) -> Bound<f64>| match text {
        "" => Ok(Bound::Unbounded),
        _ => text.parse().map(bound).map_err(|_| "expected a range such as 3..4.5"),
    };
    let range = match text.split_once("..=").or(text.split_once("..")) {
        Some((from, to)) if !text.contains('=') => (bound(from, Bound::Included)?, bound(to, Bound::Excluded)?),
        Some((from, to)) => (bound(from, Bound::Included)?, bound(to, Bound::Included)?),
        None => (bound(text, Bound::Included)?, bound(text, Bound::Included)?),
    };
    let holds_a_rating = (10..=120).any(|tenths| range.contains(&(f64::from(tenths) / 10.0)));
    if holds_a_rating { Ok(range) } else { Err("no rating is in that range: they go from 1 to 12, in tenths") }
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, String> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }?;
    // Some commands read 0 as no limit, and others as no time.
    if time.is_zero() { Err("expected more than 0; for no limit, leave the option out".into()) } else { Ok(time) }
}
