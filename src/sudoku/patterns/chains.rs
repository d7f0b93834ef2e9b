//! Alternating inference chains, named by their shape.
//!
//! A *strong link* is two candidates of which one must be true: the two digits of a cell, or the two places of a digit
//! in a house. In a chain, the end of each link rules out the start of the next. So the chain's own start or end is
//! true, and a candidate that either would rule out is false.

use std::collections::{HashMap, VecDeque};
use std::iter;

use smallvec::{SmallVec, smallvec};

use crate::grid::{Cell, Digits, Finding, PencilMarks, Unit, list};

type Cells = SmallVec<[Cell; 4]>;

/// That a digit is in a cell, or in one of a *group* of cells.
#[derive(Clone, PartialEq)]
struct Node {
    cells: Cells,
    digit: Digits,
}

#[derive(Clone)]
struct Link<'a> {
    start: Node,
    end: Node,
    /// The house, unless the link is within a cell.
    house: Option<&'a Unit>,
}

/// A chain on one digit, of at most N links, whose nodes may be groups.
pub(super) fn short_x_chain<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    // Of two that are as long, the one without groups is the easier.
    let found = [links_in_houses(marks), grouped_links(marks)].map(|links| easiest(marks, &links, N));
    Some(found.into_iter().flatten().min_by_key(Chain::tenths)?.finding())
}

pub(super) fn x_chain(marks: &PencilMarks) -> Option<Finding> {
    Some(easiest(marks, &links_in_houses(marks), usize::MAX)?.finding())
}

pub(super) fn xy_chain(marks: &PencilMarks) -> Option<Finding> {
    Some(easiest(marks, &links_in_cells(marks), usize::MAX)?.finding())
}

pub(super) fn any_chain(marks: &PencilMarks) -> Option<Finding> {
    Some(easiest(marks, &[links_in_cells(marks), links_in_houses(marks)].concat(), usize::MAX)?.finding())
}

fn links_in_cells(marks: &PencilMarks) -> Vec<Link<'_>> {
    let mut links = Vec::new();
    for cell in marks.cells().filter(|&cell| marks.digits(cell).len() == 2) {
        let node = |digit| Node { cells: smallvec![cell], digit };
        let link = |digit| Link { start: node(digit), end: node(marks.digits(cell) - digit), house: None };
        links.extend(marks.digits(cell).iter().map(link));
    }
    links
}

fn links_in_houses(marks: &PencilMarks) -> Vec<Link<'_>> {
    let pairs = places_in_houses(marks).filter(|(_, _, places)| places.len() == 2);
    pairs
        .flat_map(|(house, digit, places)| [0, 1].map(|at| Link::parting(house, digit, &places, &places[at..=at])))
        .collect()
}

/// Each way to part a digit's places in a house in two, so that each part is one cell or lies in another unit.
fn grouped_links(marks: &PencilMarks) -> Vec<Link<'_>> {
    let mut links = Vec::new();
    for (house, digit, places) in places_in_houses(marks) {
        let mut parts: Vec<Cells> = places.chunks(1).map(Cells::from_slice).collect();
        for unit in places.chunks(1).flat_map(|cell| marks.units_of(cell)).filter(|&unit| unit != house) {
            let part = places.iter().copied().filter(|cell| unit.cells().contains(cell)).collect();
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        let all = parts.iter().map(|part| Link::parting(house, digit, &places, part));
        links.extend(all.filter(|link| parts.contains(&link.end.cells)));
    }
    links
}

/// Lines come first, as their links are the easier to see.
fn places_in_houses(marks: &PencilMarks) -> impl Iterator<Item = (&Unit, Digits, Cells)> {
    let houses = marks.houses().filter(|house| house.is_line()).chain(marks.houses().filter(|house| !house.is_line()));
    houses.flat_map(move |house| {
        marks.digits_of(house.cells()).iter().map(move |digit| (house, digit, marks.places(house, digit).collect()))
    })
}

impl<'a> Link<'a> {
    /// From some of a digit's places in a house to the rest.
    fn parting(house: &'a Unit, digit: Digits, places: &[Cell], part: &[Cell]) -> Self {
        let rest = places.iter().copied().filter(|cell| !part.contains(cell)).collect();
        Self { start: Node { cells: part.into(), digit }, end: Node { cells: rest, digit }, house: Some(house) }
    }

    fn is_grouped(&self) -> bool {
        self.start.cells.len() > 1 || self.end.cells.len() > 1
    }
}

impl Node {
    /// Whether the two cannot both be true: a *weak link*.
    fn excludes(&self, other: &Self, marks: &PencilMarks) -> bool {
        if self.digit == other.digit {
            self.cells.iter().all(|&a| other.cells.iter().all(|&b| marks.sees(a, b)))
        } else {
            self.cells.len() == 1 && self.cells == other.cells
        }
    }

    /// The candidates that it rules out.
    fn excluded(&self, marks: &PencilMarks) -> Vec<Self> {
        let peers = marks.seeing(&self.cells, self.digit).into_iter().map(|cell| (cell, self.digit));
        let others = (marks.digits(self.cells[0]) - self.digit).iter().filter(|_| self.cells.len() == 1);
        let candidates = peers.chain(others.map(|digit| (self.cells[0], digit)));
        candidates.map(|(cell, digit)| Self { cells: smallvec![cell], digit }).collect()
    }
}

struct Chain<'a> {
    marks: &'a PencilMarks,
    links: Vec<Link<'a>>,
    losers: Vec<Node>,
}

/// Breadth first from each link, for at most so many links.
fn easiest<'a>(marks: &'a PencilMarks, links: &[Link<'a>], mut most: usize) -> Option<Chain<'a>> {
    let successors = successors(marks, links);
    let mut easiest: Option<Chain<'a>> = None;
    // By link: the first link of the latest search that reached it, and the link before it there.
    let mut reached: Vec<Option<(usize, usize)>> = vec![None; links.len()];
    for first in (0..links.len()).filter(|&first| !successors[first].is_empty()) {
        let threatened = links[first].start.excluded(marks);
        let mut due = VecDeque::from([(first, 1)]);
        reached[first] = Some((first, first));
        while let Some((last, length)) = due.pop_front().filter(|&(_, length)| length <= most) {
            let losers: Vec<Node> =
                threatened.iter().filter(|node| links[last].end.excludes(node, marks)).cloned().collect();
            if length > 1 && !losers.is_empty() {
                let backwards = iter::successors(Some(last), |&link| Some(reached[link]?.1)).take(length);
                let mut chain = Chain { marks, links: backwards.map(|link| links[link].clone()).collect(), losers };
                chain.links.reverse();
                // Only a cycle of cells can be easier than a shorter chain.
                if chain.links.iter().any(|link| link.house.is_some()) {
                    most = length;
                }
                easiest = easiest.into_iter().chain([chain]).min_by_key(|chain| (chain.tenths(), chain.links.len()));
            }
            for &next in &successors[last] {
                if reached[next].is_none_or(|(search, _)| search != first) {
                    reached[next] = Some((first, last));
                    due.push_back((next, length + 1));
                }
            }
        }
    }
    easiest
}

/// For each link, those whose start its end rules out. Links that are all of one sort join only on the same digit.
fn successors(marks: &PencilMarks, links: &[Link<'_>]) -> Vec<Vec<usize>> {
    let is_mixed = links.iter().any(|link| link.house.is_some()) && links.iter().any(|link| link.house.is_none());
    let mut starting: HashMap<(Cell, Digits), Vec<usize>> = HashMap::new();
    for (number, Link { start, .. }) in links.iter().enumerate() {
        starting.entry((start.cells[0], start.digit)).or_default().push(number);
    }
    let after = |Link { end, .. }: &Link<'_>| {
        let excluded = end.excluded(marks).into_iter().filter(|node| is_mixed || node.digit == end.digit);
        let near = excluded.filter_map(|node| starting.get(&(node.cells[0], node.digit))).flatten();
        let mut next: Vec<usize> = near.copied().filter(|&next| end.excludes(&links[next].start, marks)).collect();
        next.sort_unstable();
        next
    };
    links.iter().map(after).collect()
}

impl Chain<'_> {
    fn tenths(&self) -> usize {
        self.name_and_tenths().1
    }

    fn name_and_tenths(&self) -> (&'static str, usize) {
        let links = &self.links[..];
        let first = &self.links[0].start;
        let last = &self.links[self.links.len() - 1].end;
        // Sudoku Explainer adds a tenth whenever a chain grows by about two fifths.
        let for_length = [2, 3, 4, 6, 8, 12, 16, 24].iter().filter(|&&most| links.len() > most).count();
        let houses: Vec<&Unit> = links.iter().filter_map(|link| link.house).collect();
        let is_on_one_digit = links.iter().all(|link| link.house.is_some() && link.end.digit == first.digit);
        match links {
            _ if is_on_one_digit && links.len() <= 4 => {
                let (name, for_shape) = match houses.iter().all(|house| house.is_line()) {
                    _ if links.iter().any(Link::is_grouped) => ("grouped turbot fish", 3),
                    true if houses.iter().all(|house| house.is_row() == houses[0].is_row()) => ("skyscraper", 0),
                    true => ("two-string kite", 1),
                    false => ("turbot fish", 2),
                };
                (if links.len() == 2 { name } else { "X-chain" }, [40, 54, 58][links.len() - 2] + for_shape)
            }
            _ if is_on_one_digit => ("X-chain", 66 + for_length),
            // A chain that closes into a cycle is the easier to find.
            _ if houses.is_empty() && last.excludes(first, self.marks) => ("XY-chain", 64 + for_length),
            _ if houses.is_empty() => ("XY-chain", 70 + for_length),
            [Link { house: None, end, .. }, Link { house: Some(_), .. }, Link { house: None, start, .. }]
                if first.digit == last.digit && end.digit == start.digit =>
            {
                ("W-wing", 70 + for_length)
            }
            _ => ("alternating chain", 70 + for_length),
        }
    }

    /// "either r1c1 = 5, or r1c7 = 5 (only place in row 1), then r3c8 = 2".
    fn finding(&self) -> Finding {
        let claim = |node: &Node| format!("{} = {}", list(&node.cells, "or"), self.marks.name(node.digit, "or"));
        let told = self.links.iter().map(|link| match link.house {
            Some(house) if link.end.cells.len() == 1 => format!("{} (only place in {house})", claim(&link.end)),
            Some(house) => format!("{} (only places in {house})", claim(&link.end)),
            None => claim(&link.end),
        });
        let reason =
            format!("either {}, or else {}", claim(&self.links[0].start), Vec::from_iter(told).join(", then "));
        let (name, tenths) = self.name_and_tenths();
        let mut finding = Finding::new(name, tenths as f64 / 10.0, reason);
        for link in &self.links {
            finding = match link.house {
                Some(house) => finding.citing_unit(house, link.end.digit),
                None => finding.citing(&link.end.cells),
            };
        }
        self.losers.iter().fold(finding, |finding, loser| finding.removing(&loser.cells, loser.digit))
    }
}
