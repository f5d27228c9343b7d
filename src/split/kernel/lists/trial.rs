//! Compares a kernel's loops with the portable ones, before a count relies on them.

use super::{Extend, GROUP, Group, KeyList, LINE_SLOTS, Products, slot_bits};
use crate::plan::grid::Grid;
use crate::runtime::Instructions;
use crate::split::frame::{Frame, MAX_WIDTH};
use crate::split::kernel::run;
use crate::split::lattice::Fork;
use crate::{Error, Kernel, Result};

/// Enough for more than one round of every kernel.
const LINES: usize = 160;

/// Extends made-up slots, and counts their products with diagonals that go round.
fn counters(instructions: Instructions) -> Result<Vec<[u16; GROUP]>> {
    let mixed = |slot: usize| (slot as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3);
    let line = |line: usize| {
        std::array::from_fn(|slot| mixed(LINE_SLOTS * line + slot) | mixed(line << 8 | slot) >> 7)
    };
    let lines: Vec<[u64; LINE_SLOTS]> = (0..LINES).map(line).collect();
    let frame = Frame { grid: &Grid::plain(32), colour: 0, reach: 3 };
    let squares = std::array::from_fn(|column| slot_bits(frame.diagonals(0, 7, column as u32)));
    let visits: Vec<u32> = (0..LINES as u32).map(|line| line << 5 | (line % 19)).collect();
    let mut slots = vec![0; LINES * LINE_SLOTS + KeyList::SLACK];
    let (stride, rows) = (slots.len(), &[squares]);
    let [length, ..] =
        run(instructions, Extend { lines: &lines, visits: &visits, rows, out: &mut slots, stride });

    let tails = [(0, 15), (1, 9), (2, 3), (4, 14), (5, 8), (6, 13), (10, 11)].map(|(x, y)| 8 << x | 8 << y);
    let fork =
        |shared: u8| Fork::new([2 * shared, 2 * shared + 1].map(u16::from), shared, [shared + 1, shared + 9]);
    let (forks, mut products) = (Vec::from_iter((0..10).map(fork)), Products::default());
    let (slots, groups) = (&mut slots[..length + KeyList::SLACK], &[Group::new(&frame, &tails)]);
    products.prepare(1, 2 * forks.len())?;
    products
        .add(KeyList { slots, groups, first: 0, ending: (&forks, (1 << MAX_WIDTH) - 1) }, instructions)?;
    Ok(products.counters)
}

pub(crate) fn compare_with_portable(instructions: Instructions) -> Result<()> {
    let Some(portable) = Kernel::Portable.instructions() else { unreachable!("every processor runs it") };
    if counters(instructions)? == counters(portable)? {
        return Ok(());
    }
    let name = instructions.kernel().name();
    Err(Error::Internal(format!(
        "the {name} kernel disagrees with the portable one, so choose another kernel"
    )))
}
