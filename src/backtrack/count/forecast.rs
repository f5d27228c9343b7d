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

const PATHS: u32 = 48;

/// Up to this many free columns, a guess would take longer than the search that it chooses.
const FEW_COLUMNS: usize = 12;

/// A search, and about the nanoseconds that it takes on one thread.
pub(in crate::backtrack) struct Forecast {
    strategy: Strategy,
    pub(super) nanos: f64,
}

impl Forecast {
    /// The kernel whose speed stands for all, where a choice must not depend on the processor. The colour
    /// split's costs are this kernel's too.
    pub(in crate::backtrack) const TYPICAL_KERNEL: Kernel = Kernel::Avx2;

    /// The search that is quickest at the speed of the kernel `pace`. The guess itself runs on `kernel`.
    pub(in crate::backtrack) fn strategy_for(
        bitboard: &Bitboard,
        kernel: Instructions,
        pace: Kernel,
    ) -> Result<Strategy> {
        Ok(match blocks::suits(bitboard) {
            false => Strategy::Tree(Order::Fewest),
            true if bitboard.columns.len() <= FEW_COLUMNS => Strategy::Blocks,
            true => Self::cheapest(bitboard, kernel, pace)?.strategy,
        })
    }

    pub(super) fn cheapest(bitboard: &Bitboard, kernel: Instructions, pace: Kernel) -> Result<Self> {
        let nanos =
            mean_cost(bitboard, Order::Fewest, kernel, |columns| Tree::<u64>::step_cost(columns).into())?;
        let tree = Self { strategy: Strategy::Tree(Order::Fewest), nanos };
        if !blocks::suits(bitboard) {
            return Ok(tree);
        }
        let nanos = mean_cost(bitboard, Order::Leftmost, kernel, |_| blocks::child_cost(bitboard, pace))?;
        Ok(if nanos < tree.nanos { Self { strategy: Strategy::Blocks, nanos } } else { tree })
    }
}

/// `step_cost` is that of one child of a node with so many free columns.
fn mean_cost(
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
            for _ in 0..PATHS {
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
    Ok(total / f64::from(PATHS))
}
