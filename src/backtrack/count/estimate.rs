//! Guesses the cost of each search by Knuth's method: along a random path from the root, a node stands
//! for as many as the product of the choices above it.

use crate::backtrack::grid::Grid;
use crate::backtrack::kernel::with_bit_instructions;
use crate::backtrack::sweep;
use crate::backtrack::tree::{Order, Step, Tree};
use crate::backtrack::walker::{Engine, Walker};
use crate::{Kernel, Result};

const PATHS: u32 = 48;

/// Up to this many free columns, a guess would take longer than the search that it chooses.
const FEW_COLUMNS: usize = 12;

/// A search, and about the nanoseconds that it takes on one thread.
pub(super) struct Plan {
    engine: Engine,
    pub(super) nanos: f64,
}

impl Plan {
    pub(super) fn engine_for(grid: &Grid, kernel: Kernel) -> Result<Engine> {
        Ok(match sweep::suits(grid) {
            false => Engine::Tree(Order::Fewest),
            true if grid.columns.len() <= FEW_COLUMNS => Engine::Sweep,
            true => Self::cheapest(grid, kernel)?.engine,
        })
    }

    pub(super) fn cheapest(grid: &Grid, kernel: Kernel) -> Result<Self> {
        let nanos = mean_cost(grid, Order::Fewest, kernel, |columns| Tree::<u64>::step_cost(columns).into())?;
        let tree = Self { engine: Engine::Tree(Order::Fewest), nanos };
        if !sweep::suits(grid) {
            return Ok(tree);
        }
        let nanos = mean_cost(grid, Order::Leftmost, kernel, |_| sweep::child_cost(grid, kernel))?;
        Ok(if nanos < tree.nanos { Self { engine: Engine::Sweep, nanos } } else { tree })
    }
}

/// `step_cost` is that of one child of a node with so many free columns.
fn mean_cost(grid: &Grid, order: Order, kernel: Kernel, step_cost: impl Fn(u32) -> f64) -> Result<f64> {
    let mut tree = Tree::<u128>::new(grid, order, kernel)?;
    // A fixed seed: the same board always gets the same search.
    let mut random = 1u64;
    let mut total = 0.0;
    with_bit_instructions(
        kernel,
        #[inline(always)]
        || {
            for _ in 0..PATHS {
                tree.start(grid, &grid.root);
                let mut nodes = 1.0;
                while tree.children() > 0 {
                    nodes *= f64::from(tree.children());
                    total += nodes * step_cost(tree.free_columns());
                    random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    tree.skip((random >> 33) as u32 % tree.children());
                    if tree.step(grid) != Step::Inner {
                        break;
                    }
                }
            }
        },
    );
    Ok(total / f64::from(PATHS))
}
