//! Joins a stream with one block of lanes.

use super::lanes::Lanes;
use super::stream::Stream;
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::split::kernel::{Block, ENTRIES, LANES, Moves, Routines, Table, WIDTH_STEP};
use crate::{Result, memory};

/// The tables along the path from a stream's root to its current node.
#[derive(Default)]
pub(super) struct Path {
    diagonals: Table,
    levels: [Table; 16],
    moves: Moves,
}

impl Path {
    /// For each record up to `rank`, adds to its counters the placements in `lanes` that share no
    /// diagonal with it.
    pub(super) fn join(
        &mut self,
        kernel: &Routines,
        lanes: &Lanes,
        (stream, rank): (&Stream, usize),
        counts: &mut [Block],
        poll: Poll<'_>,
    ) -> Result<()> {
        poll.check()?;
        let sweep = if lanes.sets.len() <= LANES / 2 { kernel.sweep_half } else { kernel.sweep };
        let lanes = &lanes.table;
        let by: Vec<u8> = bits(stream.pass.diagonals()).map(|diagonal| diagonal as u8).collect();
        if !by.is_empty() {
            let mut keep: Vec<u8> = (0..lanes.width as u8).collect();
            keep.resize(lanes.width.next_multiple_of(WIDTH_STEP), 0);
            (kernel.narrow)(lanes, &by, &keep, &mut self.diagonals, &mut self.moves)?;
        }
        (kernel.expand)(
            if by.is_empty() { lanes } else { &self.diagonals },
            &stream.cells,
            &mut self.levels[0],
        )?;

        let mut next = 0;
        while let Some(node) = stream.nodes.get(next) {
            let first_child = std::mem::replace(&mut next, node.after) + 1;
            let records = node.leaf.map(|leaf| stream.leaves[leaf].up_to(rank));
            if records.as_ref().is_some_and(|records| records.iter().all(|fans| fans.is_empty())) {
                continue;
            }
            records.iter().for_each(|records| stream.records.prefetch(records));
            if let [.., parent, table] = &mut self.levels[..=node.level] {
                (kernel.narrow)(
                    parent,
                    &[node.queen],
                    &stream.kept[node.kept.clone()],
                    table,
                    &mut self.moves,
                )?;
            }
            let table = &mut self.levels[node.level];
            match records {
                _ if table.depth == 0 => {}
                Some(records) => {
                    memory::grow(&mut table.blocks, table.depth * table.width + ENTRIES, Block::ZERO)?;
                    sweep(table, &stream.records, &records, counts);
                }
                None => {
                    poll.check()?;
                    next = first_child;
                }
            }
        }
        Ok(())
    }
}
