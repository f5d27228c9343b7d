//! Credits each streamed queen of a pass with the worths of the pairs that it is part of.

use super::worths::{DIGIT_BITS, WorthDigits, Worths};
use crate::plan::grid::{MAX_SIZE, bits};
use crate::runtime::{Instructions, Poll};
use crate::split::cpu::count::Count;
use crate::split::cpu::tables::{PassJoin, TableBuffers};
use crate::split::kernel::tables::{MAX_TAIL, SQUARES, Sweep};
use crate::split::kernel::{Block, LANES, run, run_scalar};
use crate::{Result, memory};

const SIDE: usize = MAX_SIZE as usize / 2;
/// The queries that are swept together, each with counters of its own. Those stay in the nearest cache.
const QUERIES: usize = 256;

/// A sum for each row and column of a quarter.
#[derive(Default)]
pub(crate) struct Credits(pub(crate) [[u128; SIDE]; SIDE]);

impl Credits {
    pub(super) fn add(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(sum, own)| *sum += own);
    }
}

/// The sums of one digit of the worths, over one block of lanes.
struct Earnings {
    by_leaf: Vec<u128>,
    /// By a query's queen, and by its square.
    by_tail: Box<[[u64; SQUARES]; MAX_TAIL as usize]>,
}

/// The credits of the pass that has this number.
pub(super) fn credit_pass<T: Count>(
    pass: &PassJoin<'_>,
    number: usize,
    worths: &Worths<'_, T>,
    buffers: &mut TableBuffers,
    poll: Poll<'_>,
) -> Result<Credits> {
    let (blocks, mut credits) = (pass.start(buffers, poll)?, Credits::default());
    let (sets, instructions) = (&pass.batch.sets, pass.whole.crew.instructions);
    let mut digits = memory::filled(WorthDigits([0; LANES]), buffers.stream.tree.labels.len() * sets.len())?;
    for block in 0..blocks {
        for shift in (0..).step_by(DIGIT_BITS as usize) {
            let has_higher = run_scalar(
                instructions,
                #[inline(always)]
                || worths.write(block, &buffers.stream.tree.labels, sets, shift, &mut digits),
            );
            let by_leaf = memory::filled(0, buffers.stream.leaves.all.len())?;
            let mut earnings = Earnings { by_leaf, by_tail: Box::new([[0; _]; _]) };
            pass.sweep(block, buffers, poll, &mut |leaf, sweep| {
                earnings.add(leaf, sweep, &digits, instructions)
            })?;
            earnings.pay(pass, number, buffers, &mut |row, column, sum| {
                credits.0[row as usize][column as usize] += sum << shift
            });
            if !has_higher {
                break;
            }
        }
    }
    Ok(credits)
}

impl Earnings {
    fn add(
        &mut self,
        leaf: usize,
        sweep: Sweep<'_>,
        digits: &[WorthDigits],
        instructions: Instructions,
    ) -> Result<()> {
        memory::grow(&mut sweep.counters.blocks, QUERIES, Block::ZERO)?;
        let mut renumbered = [0; QUERIES];
        for queries in sweep.queries.chunks(QUERIES) {
            for ((own, &query), index) in renumbered.iter_mut().zip(queries).zip(0u64..) {
                *own = index << 32 | u64::from(query as u32);
            }
            let (squares, counters) = (&mut *sweep.squares, &mut *sweep.counters);
            run(instructions, Sweep { queries: &renumbered[..queries.len()], squares, counters, ..sweep })?;
            self.by_leaf[leaf] += u128::from(run_scalar(
                instructions,
                #[inline(always)]
                || {
                    let mut sum = 0;
                    for (&query, hits) in queries.iter().zip(&mut sweep.counters.blocks) {
                        sum += self.earn(query, hits, digits);
                        *hits = Block::ZERO;
                    }
                    for (index, hits) in sweep.counters.spilled.drain(..) {
                        sum += self.earn(queries[index], &hits, digits);
                    }
                    sum
                },
            ));
        }
        Ok(())
    }

    /// Credits a query's queens with its hits in each lane, and returns what those are worth.
    #[inline(always)]
    fn earn(&mut self, query: u64, hits: &Block, digits: &[WorthDigits]) -> u64 {
        let (digits, mut worth) = (&digits[(query >> 32) as usize], 0i32);
        for lane in 0..LANES {
            worth = worth.wrapping_add(i32::from(hits.0[lane]) * i32::from(digits.0[lane]));
        }
        for (by_square, square) in self.by_tail.iter_mut().zip(query.to_le_bytes()) {
            by_square[usize::from(square)] += worth as u64;
        }
        worth as u64
    }

    /// Hands `credit` the row and the column of each queen of the pass with this number, and its sum.
    fn pay(
        &self,
        pass: &PassJoin<'_>,
        number: usize,
        TableBuffers { stream, .. }: &TableBuffers,
        credit: &mut dyn FnMut(u32, u32, u128),
    ) {
        let (width, tails) = (pass.whole.join.frame.width() as usize, &stream.leaves.tails);
        let (pass_rows, node_rows) = pass.batch.key_rows.split_at(pass.batch.pass_queens);
        for (&row, power) in pass_rows.iter().zip(0..) {
            credit(row, (number / width.pow(power) % width) as u32, self.by_leaf.iter().sum());
        }
        for node in &stream.tree.nodes[1..] {
            credit(node_rows[node.level - 1], node.column, self.by_leaf[node.leaves.clone()].iter().sum());
        }
        // A short tail repeats its last queen.
        for by_square in &self.by_tail[..tails.queens] {
            for (row, sums) in bits(tails.rows).zip(by_square.chunks(width)) {
                (0..).zip(sums).for_each(|(column, &sum)| credit(row, column, sum.into()));
            }
        }
    }
}
