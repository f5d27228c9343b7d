//! Joins a stream with one block of lanes.

use super::stream::Stream;
use crate::Result;
use crate::count::grid::bits;
use crate::count::kernel::{Block, Moves, Routines, Table, WIDTH_STEP};
use crate::job::Poll;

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
        lanes: &Table,
        (stream, rank): (&Stream, usize),
        counts: &mut [Block],
        poll: Poll<'_>,
    ) -> Result<()> {
        poll.check()?;
        let by: Vec<u16> = bits(stream.pass.diagonals()).map(|diagonal| diagonal as u16).collect();
        if !by.is_empty() {
            let mut keep: Vec<u16> = (0..lanes.width as u16).collect();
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
            let records =
                node.bounds.map(|at| stream.bounds[at] as usize..stream.bounds[at + 1 + rank] as usize);
            if records.as_ref().is_some_and(|records| records.is_empty()) {
                continue;
            }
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
                    Block::grow(&mut table.blocks, table.depth * table.width + stream.records.entries())?;
                    (kernel.sweep)(table, &stream.records, records, counts);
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
