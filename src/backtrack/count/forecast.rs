//! Guesses the cost of each search by Knuth's method: along a random path from the root, a node stands
//! for as many as the product of the choices above it.

use crate::backtrack::bitboard::Bitboard;
use crate::backtrack::blocks;
use crate::backtrack::kernel::with_instructions;
use crate::backtrack::random::Random;
use crate::backtrack::strategy::Strategy;
use crate::backtrack::tree::{Order, Reached, Tree};
use crate::backtrack::walker::Walker;
use crate::runtime::Instructions;
use crate::{Kernel, Result};

/// The paths of a first guess, and the most of a second one.
const PATHS: [u32; 2] = [48, 1000];

/// A second guess takes one path for so many nanoseconds of the first, which is about a hundredth of the search.
const NANOS_PER_PATH: f64 = 4e5;

/// Up to this many free columns, a guess would take longer than the search that it chooses.
const FEW_COLUMNS: usize = 12;

/// A search, and about the nanoseconds that it takes on one thread.
pub(in crate::backtrack) struct Forecast {
    strategy: Strategy,
    /// Whether the block search is quicker from right to left.
    is_mirrored: bool,
    pub(super) nanos: f64,
}

impl Forecast {
    /// The kernel whose speed stands for all, where a choice must not depend on the processor. The colour
    /// split's costs are this kernel's too.
    pub(in crate::backtrack) const TYPICAL_KERNEL: Kernel = Kernel::Avx2;

    /// Picks the search that is quickest at the speed of the kernel `pace`, and mirrors the bitboard if that
    /// search needs it. The guess itself runs on `kernel`.
    pub(in crate::backtrack) fn prepare(
        bitboard: &mut Bitboard,
        kernel: Instructions,
        pace: Kernel,
    ) -> Result<Strategy> {
        if !blocks::suits(bitboard) {
            return Ok(Strategy::Tree(Order::Fewest));
        }
        if bitboard.columns.len() <= FEW_COLUMNS {
            return Ok(Strategy::Blocks);
        }
        let Self { strategy, is_mirrored, .. } = Self::cheapest(bitboard, kernel, pace)?;
        if is_mirrored {
            bitboard.mirror();
        }
        Ok(strategy)
    }

    /// The quickest search. It tries the bitboard mirrored too, and leaves it as it was.
    pub(super) fn cheapest(bitboard: &mut Bitboard, kernel: Instructions, pace: Kernel) -> Result<Self> {
        let first = Self::from_paths(PATHS[0], bitboard, kernel, pace)?;
        match ((first.nanos / NANOS_PER_PATH) as u32).min(PATHS[1]) {
            paths if paths > PATHS[0] => Self::from_paths(paths, bitboard, kernel, pace),
            _ => Ok(first),
        }
    }

    fn from_paths(paths: u32, bitboard: &mut Bitboard, kernel: Instructions, pace: Kernel) -> Result<Self> {
        let nanos = mean_cost(paths, bitboard, Order::Fewest, kernel, |columns| {
            Tree::<u64>::step_cost(columns).into()
        })?;
        let mut best = Self { strategy: Strategy::Tree(Order::Fewest), is_mirrored: false, nanos };
        if blocks::suits(bitboard) {
            let child_cost = blocks::child_cost(bitboard, pace);
            for is_mirrored in [false, true] {
                let nanos = mean_cost(paths, bitboard, Order::Leftmost, kernel, |_| child_cost)?;
                if nanos < best.nanos {
                    best = Self { strategy: Strategy::Blocks, is_mirrored, nanos };
                }
                bitboard.mirror();
            }
        }
        Ok(best)
    }
}

/// `step_cost` is that of one child of a node with so many free columns.
fn mean_cost(
    paths: u32,
    bitboard: &Bitboard,
    order: Order,
    kernel: Instructions,
    step_cost: impl Fn(u32) -> f64,
) -> Result<f64> {
    let mut tree = Tree::<u128>::new(bitboard, order, kernel)?;
    // A fixed seed: the same board always gets the same search.
    let mut random = Random::new(0);
    let mut total = 0.0;
    with_instructions(
        kernel,
        #[inline(always)]
        || {
            for _ in 0..paths {
                tree.start(bitboard, &bitboard.root);
                let mut nodes = 1.0;
                while tree.children() > 0 {
                    nodes *= f64::from(tree.children());
                    total += nodes * step_cost(tree.free_columns());
                    tree.skip(random.below(tree.children() as usize) as u32);
                    if tree.step(bitboard) != Reached::Inner {
                        break;
                    }
                }
            }
        },
    );
    Ok(total / f64::from(paths))
}
