//! Cuts one colour's join into the shares of work-groups, and leaves out those with no live state.

use super::job::{Job, Member, Table};
use super::opencl::Plain;
use super::placements::packed;
use super::{Fault, LANES, TILE};

/// The `Share` of `kernels.cl`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Share {
    pub(super) first_record: u32,
    pub(super) end_record: u32,
    pub(super) rows: u32,
    pub(super) live: u32,
    pub(super) directory: u32,
    pub(super) counts: u32,
}

// SAFETY: six integers of one size.
unsafe impl Plain for Share {}

pub(super) struct Shares<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) colour: usize,
    pub(super) table: &'a Table,
    moments_ahead: Vec<i32>,
}

impl<'a> Shares<'a> {
    /// What a group spends on clearing and storing its counters.
    pub(super) const WORK_PER_GROUP: f64 = 1024.0;

    pub(super) fn new(job: &'a Job<'a>, colour: usize, table: &'a Table) -> Self {
        Self { job, colour, table, moments_ahead: job.moments_ahead(colour) }
    }

    /// The labels that a set has counts for.
    pub(super) fn labels(&self) -> usize {
        self.moments_ahead.len()
    }

    /// The lanes that a label has counts for.
    pub(super) fn count_stride(&self) -> usize {
        self.job.lanes[1 - self.colour].len().next_multiple_of(LANES)
    }

    pub(super) fn counts_per_set(&self) -> usize {
        self.labels() * self.count_stride()
    }

    /// Visits the shares of one section of the table, each with the work of one of its records. They come
    /// slab by slab, so that the groups that run at one time find their layers in the cache.
    pub(super) fn for_each(
        &self,
        section: usize,
        members: &[Member],
        tile_starts: &[u32],
        mut visit: impl FnMut(Share, f64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (pass, colour) = (&self.job.pass, self.colour);
        let (key_bits, queens) = (pass.shape.key_bits, pass.shape.term.queens[colour][0]);
        let starts_per_set = pass.labels(colour).len().div_ceil(TILE) + 1;
        let rows_of =
            |member: &Member| pass.sets[member.set].0.lines.of_colour(colour, pass.shape.grid.rows[0]);
        // An empty quarter's record stands for a queen on cell 0, which then attacks nothing.
        let rows: Vec<u32> = members.iter().map(|member| packed(rows_of(member)).max(1) as u32).collect();
        for index in self.table.sections[section].0.clone() {
            let slab = &self.table.slabs[index];
            let top_moment = self.job.lanes[1 - colour][slab.block * LANES].1.moment;
            let per_record =
                8.0 * (2.0 + f64::from(queens + 2) * slab.layers as f64 / f64::from(1 << key_bits));
            for (tile, moments) in self.moments_ahead.chunks(TILE).enumerate() {
                for (place, member) in members.iter().enumerate() {
                    let need = member.columns_need - top_moment;
                    let live = if moments[TILE - 1] >= need {
                        TILE
                    } else {
                        moments.partition_point(|&top| top >= need)
                    };
                    if live == 0 {
                        continue;
                    }
                    let start = member.set * starts_per_set + tile;
                    let first_count =
                        (place * self.labels() + tile * TILE) * self.count_stride() + slab.block * LANES;
                    let share = Share {
                        first_record: tile_starts[start],
                        end_record: tile_starts[start + 1],
                        rows: rows[place],
                        live: live as u32,
                        directory: (index << key_bits) as u32,
                        counts: first_count as u32,
                    };
                    visit(share, per_record)?;
                }
            }
        }
        Ok(())
    }
}
