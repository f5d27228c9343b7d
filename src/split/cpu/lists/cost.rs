//! What a list join costs, by a model of its lists.

use crate::split::lattice::TAIL;
use crate::split::model::{Extent, Sizes};
use crate::split::tuning::Prices;

/// The lists of one set of rows.
#[derive(Clone, Copy)]
struct Node {
    rows: f64,
    lists: f64,
    /// In each list.
    slots: f64,
    /// In each list's parents together.
    tests: f64,
}

/// A typical node of each size, from the root to a key, where a lane meets so many labels.
fn path(sizes: &Sizes, labels: f64) -> impl Iterator<Item = Node> {
    let (mut level, mut column_sets, mut before) = (sizes.root(), 1.0, sizes.placements[1]);
    (0..=sizes.queens[0].saturating_sub(TAIL)).map(move |rows| {
        let (rows, slots) = (f64::from(rows), level.nodes * level.survivors / column_sets);
        // About the chance that some label has a given column set, were the labels random.
        let needed = 1.0 - (1.0 + labels * level.label_share / 4.0).powi(-4);
        let node = Node { rows, lists: column_sets * needed, slots, tests: rows.max(1.0) * before };
        column_sets *= (sizes.columns - rows) / (rows + 1.0);
        (level, before) = (sizes.typical_below(level), slots);
        node
    })
}

/// About the time of a whole join.
pub(crate) fn nanos(prices: &Prices, sizes: &Sizes, Extent { sets, labels, lanes }: Extent) -> f64 {
    let keys = sets / (0.3 + 0.7 * sets.sqrt()).min(9.0);
    let (key_rows, queens) = (sizes.queens[0].saturating_sub(TAIL), f64::from(sizes.queens[0]));
    let (mut per_lane, mut last) = (0.0, None);
    for node in path(sizes, labels) {
        // Each node has a few children.
        let nodes = (keys * 0.36f64.powi(key_rows as i32 - node.rows as i32)).max(1.0);
        per_lane += nodes * node.lists * (prices.parent * (node.rows + 1.0) + prices.test * node.tests);
        last = Some(node);
    }
    let Some(key) = last else { unreachable!("a path has a root") };
    let per_key_list = prices.key_list * key.slots.min(1.0) + prices.key_slot * key.slots;
    let per_pair = prices.pair * key.slots.min(1.0) + prices.product * key.slots;
    // A group costs the same however few sets it has.
    let pairs = sets.max(8.0 * keys) * labels * queens * (queens - 1.0) / 2.0;
    per_lane += keys * key.lists * per_key_list + pairs * per_pair + sets * labels * prices.count;
    lanes * per_lane + sets * prices.set
}

/// About the bytes in which a thread holds a lane's lists uncut.
pub(crate) fn bytes(sizes: &Sizes, labels: f64) -> f64 {
    let above_keys = path(sizes, labels).take(sizes.queens[0].saturating_sub(TAIL) as usize);
    // Some lanes and rows have far longer lists than the mean.
    let slots: f64 = above_keys.map(|node| node.lists * (6.0 * node.slots + 8.0)).sum();
    8.0 * slots + 1024.0 * labels
}
