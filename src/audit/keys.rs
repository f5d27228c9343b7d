//! Arranges sets of rows in a tree, so that sets with rows in common share the work on those.
//!
//! A set's **tail** is two of its rows, and its **key** is the rest. Any choice of keys gives the same counts. Few
//! keys, on central rows, give them soonest.

use super::queens::ones;

/// Making a key's lists takes about as long as counting this many tails on them.
const KEY_COST: f64 = 6.0;
/// A key's lists grow by about this factor with each unit of its [`moment`].
const LIST_GROWTH: f64 = 1.001;

/// The two rows that make a key into one of the sets.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    /// The index of the set that the key and these rows make.
    pub(super) set: usize,
    pub(super) rows: [u32; 2],
}

/// The rows on the path from the root. A key is a node with tails, and has no branches.
#[derive(Default)]
pub(super) struct Node {
    /// The nodes below this one, each with the row that it adds.
    pub(super) branches: Vec<(u32, Node)>,
    pub(super) tails: Vec<Tail>,
}

/// A key's rows that are not yet on its path, and its tails.
type Key = (u32, Vec<Tail>);

impl Node {
    /// The tree of `sets`, which have equal numbers of rows. It is empty if they have fewer than two.
    pub(super) fn tree(size: u32, sets: &[u32]) -> Self {
        Self::above(size, cover(size, sets))
    }

    /// Branches first on the row that most keys have.
    fn above(size: u32, mut keys: Vec<Key>) -> Self {
        let mut node = Self::default();
        loop {
            let rows = keys.iter().fold(0, |all, (rows, _)| all | rows);
            let holders = |row: u32| keys.iter().filter(|(rows, _)| rows >> row & 1 == 1).count();
            let Some(row) = ones(rows).min_by_key(|&row| (keys.len() - holders(row), moment(size, 1 << row)))
            else {
                return Self { tails: keys.into_iter().flat_map(|(_, tails)| tails).collect(), ..node };
            };
            let with_row = keys.extract_if(.., |(rows, _)| *rows >> row & 1 == 1);
            let below = with_row.map(|(rows, tails)| (rows ^ 1 << row, tails)).collect();
            node.branches.push((row, Self::above(size, below)));
        }
    }
}

/// Gives each set a key, by taking again and again the key that serves the remaining sets most cheaply.
fn cover(size: u32, sets: &[u32]) -> Vec<Key> {
    let mut offers = Vec::new();
    for (set, &rows) in sets.iter().enumerate() {
        for upper in ones(rows) {
            for lower in ones(rows).filter(|&lower| lower > upper) {
                offers.push((rows ^ 1 << upper ^ 1 << lower, Tail { set, rows: [upper, lower] }));
            }
        }
    }
    offers.sort_unstable_by_key(|&(key, tail)| (key, tail.set));
    let cost = |same: &[(u32, Tail)]| {
        LIST_GROWTH.powi(moment(size, same[0].0) as i32) * (1.0 + KEY_COST / same.len() as f64)
    };
    let mut keys = Vec::new();
    while let Some(best) = offers.chunk_by(|x, y| x.0 == y.0).min_by(|x, y| cost(x).total_cmp(&cost(y))) {
        let (key, tails): Key = (best[0].0, best.iter().map(|&(_, tail)| tail).collect());
        offers.retain(|(_, offer)| tails.iter().all(|tail| tail.set != offer.set));
        keys.push((key, tails));
    }
    keys
}

/// The sum of the squared distances of some lines from the board's centre, in half squares.
pub(super) fn moment(size: u32, lines: u32) -> u32 {
    ones(lines).map(|line| (2 * line + 1).abs_diff(size).pow(2)).sum()
}
