//! What a device holds of a pass, and how it runs a job on it.

use std::sync::{Arc, Weak};

use super::job::{Job, Member, Table};
use super::launcher::{Launcher, Routine};
use super::opencl::Argument::Number;
use super::opencl::Buffer;
use super::pass::Pass;
use super::placements::Buckets;
use super::shape::{Shape, side};
use super::shares::{Share, Shares};
use super::{Fault, LANES};
use crate::plan::grid::bits;
use crate::plan::term::Term;
use crate::{Error, memory};

/// The flags of `kernels.cl`.
const COUNTER_FULL: u32 = 1;
const COUNT_FULL: u32 = 2;

/// The device's arrays for one colour.
#[derive(Default)]
struct Colour {
    records: Buffer<u64>,
    /// By set of the pass and by tile: where its records start. Each set has one more entry, for its end.
    tile_starts: Vec<u32>,
    cell_diagonals: Buffer<[u8; 2]>,
    diagonals: Buffer<u64>,
    lane_ranges: Buffer<[u32; 2]>,
    directory: Buffer<[u32; 2]>,
    layers: Buffer<[u32; LANES / 2]>,
    /// The section of the job's table that `layers` holds.
    built: Option<usize>,
    /// By set, label and lane.
    counts: Buffer<u32>,
    /// The `Lane`s of this colour's labels, which are the other colour's lanes.
    lanes: Buffer<[u8; 8]>,
}

#[derive(Default)]
struct Buffers<'a> {
    /// The shape within whose limits they grew.
    shape: Weak<Shape<'a>>,
    colours: [Colour; 2],
    shares: Buffer<Share>,
    totals: Buffer<u64>,
    flags: Buffer<u32>,
}

pub(super) struct Engine<'a, 'b> {
    launcher: &'b mut Launcher<'a>,
    buffers: Buffers<'b>,
    /// The most work-groups of a join in one launch.
    most_groups: usize,
    /// The most records for one of them.
    most_records: u32,
}

impl<'a, 'b> Engine<'a, 'b> {
    pub(super) fn new(launcher: &'b mut Launcher<'a>, most_groups: usize, most_records: u32) -> Self {
        Self { launcher, buffers: Buffers::default(), most_groups, most_records }
    }

    pub(super) fn begin(&mut self, pass: &Pass<'b>) -> Result<(), Fault> {
        let queue = self.launcher.idle()?;
        if !std::ptr::eq(self.buffers.shape.as_ptr(), &*pass.shape) {
            self.buffers = Buffers { shape: Arc::downgrade(&pass.shape), ..Buffers::default() };
            for (colour, buffers) in self.buffers.colours.iter_mut().enumerate() {
                queue.upload(&mut buffers.cell_diagonals, &cell_diagonals(&pass.shape, colour))?;
            }
        }
        for (buffers, room) in self.buffers.colours.iter_mut().zip(pass.room) {
            queue.reserve(&mut buffers.records, room)?;
            buffers.tile_starts.clear();
        }
        Ok(())
    }

    /// Adds the stream of the pass's next set.
    pub(super) fn add_stream(&mut self, colour: usize, stream: &Buckets) -> Result<(), Fault> {
        let Colour { records, tile_starts, .. } = &mut self.buffers.colours[colour];
        let used = tile_starts.last().copied().unwrap_or(0);
        self.launcher.idle()?.write(records, used as usize, &stream.words)?;
        memory::reserve(tile_starts, stream.starts.len())?;
        tile_starts.extend(stream.starts.iter().map(|start| used + start));
        Ok(())
    }

    /// Gives `add` each member's part of its unit's subtotal. After a failure, the parts are of no use.
    pub(super) fn run(
        &mut self,
        job: &Job<'_>,
        tables: &[Table; 2],
        mut add: impl FnMut(usize, u128),
    ) -> Result<(), Fault> {
        let queue = self.launcher.idle()?;
        for (colour, (buffers, table)) in self.buffers.colours.iter_mut().zip(tables).enumerate() {
            queue.upload(&mut buffers.diagonals, &table.diagonals)?;
            queue.upload(&mut buffers.lane_ranges, &table.lane_ranges)?;
            queue.upload(&mut buffers.directory, &table.directory)?;
            queue.upload(&mut buffers.lanes, &lanes_to_combine(job, colour))?;
            let layers = table.sections.iter().map(|&(_, layers)| layers).max().unwrap_or(0);
            queue.reserve(&mut buffers.layers, layers * side(job.pass.shape.grid).pow(2))?;
            buffers.built = None;
        }
        queue.clear(&mut self.buffers.flags, 1)?;

        let shares = [0, 1].map(|colour| Shares::new(job, colour, &tables[colour]));
        let sets_that_fit =
            job.pass.shape.most_counts / shares[0].counts_per_set().max(shares[1].counts_per_set());
        // Each set has a total for each block of lanes, and they get the room of the list of groups.
        let most_sets = sets_that_fit.min(self.most_groups / job.lanes[1].len().div_ceil(LANES)).max(1);
        let batches = job.members.len().div_ceil(most_sets);
        for members in job.members.chunks(job.members.len().div_ceil(batches)) {
            for (buffers, shares) in self.buffers.colours.iter_mut().zip(&shares) {
                self.launcher.idle()?.clear(&mut buffers.counts, members.len() * shares.counts_per_set())?;
            }
            shares.iter().try_for_each(|shares| self.join(shares, members))?;
            let totals = self.combine(job, &shares, members.len())?;
            for (member, totals) in members.iter().zip(totals.chunks(totals.len() / members.len())) {
                let sum: u128 = totals.iter().map(|&total| u128::from(total)).sum();
                add(member.unit, sum * u128::from(member.weight));
            }
        }
        Ok(())
    }

    /// Adds up one colour's counts for `members`.
    fn join(&mut self, shares: &Shares<'_>, members: &[Member]) -> Result<(), Fault> {
        let routine = Routine::Join(shares.job.pass.shape.term.queens[shares.colour][0]);
        let mut list = Vec::new();
        for section in 0..shares.table.sections.len() {
            let (mut pace, mut work) = (self.launcher.pace(routine), 0.0);
            // Lent out for the walk, which launches as it goes.
            let tile_starts = std::mem::take(&mut self.buffers.colours[shares.colour].tile_starts);
            shares.for_each(section, members, &tile_starts, |mut share, per_record| {
                while share.first_record < share.end_record {
                    // A launch has many groups for each compute unit, so that few idle at its end.
                    let records = (pace / (128 * self.launcher.compute_units) as f64 / per_record) as u32;
                    let records =
                        records.max(32).min(self.most_records).min(share.end_record - share.first_record);
                    memory::push(&mut list, Share { end_record: share.first_record + records, ..share })?;
                    share.first_record += records;
                    work += Shares::WORK_PER_GROUP + f64::from(records) * per_record;
                    if work >= pace || list.len() == self.most_groups {
                        self.launch_join(shares, section, routine, &mut list, work)?;
                        (pace, work) = (self.launcher.pace(routine), 0.0);
                    }
                }
                Ok(())
            })?;
            self.buffers.colours[shares.colour].tile_starts = tile_starts;
            if !list.is_empty() {
                self.launch_join(shares, section, routine, &mut list, work)?;
            }
        }
        Ok(())
    }

    /// Launches a group for each share in `list`, and empties it.
    fn launch_join(
        &mut self,
        shares: &Shares<'_>,
        section: usize,
        routine: Routine,
        list: &mut Vec<Share>,
        work: f64,
    ) -> Result<(), Fault> {
        self.launcher.idle()?.upload(&mut self.buffers.shares, list)?;
        if self.buffers.colours[shares.colour].built.replace(section) != Some(section) {
            self.build_table(shares, section)?;
        }
        let Colour { records, directory, layers, counts, .. } = &self.buffers.colours[shares.colour];
        let arguments = [
            self.buffers.shares.argument(),
            records.argument(),
            directory.argument(),
            layers.argument(),
            counts.argument(),
            Number(shares.count_stride()),
            self.buffers.flags.argument(),
        ];
        // SAFETY: each share names uploaded records, a slab of the built section and cleared counts.
        unsafe { self.launcher.launch(routine, list.len(), work, &arguments) }?;
        list.clear();
        Ok(())
    }

    fn build_table(&mut self, shares: &Shares<'_>, section: usize) -> Result<(), Fault> {
        let (Shape { grid, key_bits, .. }, table) = (&*shares.job.pass.shape, shares.table);
        let (buffers, slabs) = (&self.buffers.colours[shares.colour], &table.sections[section].0);
        let per_layer = 2 * side(grid).pow(2);
        let work_of = |group: usize| {
            (8 * (table.slabs[group >> key_bits].depth + table.directory[group][1] as usize * per_layer))
                as f64
        };
        let arguments = [
            Number(*key_bits),
            buffers.diagonals.argument(),
            buffers.lane_ranges.argument(),
            buffers.cell_diagonals.argument(),
            buffers.directory.argument(),
            buffers.layers.argument(),
        ];
        let groups = slabs.start << key_bits..slabs.end << key_bits;
        // SAFETY: the job's table is uploaded, and `layers` has room for its largest section.
        unsafe { self.launcher.launch_all(Routine::BuildTable, groups, work_of, &arguments) }
    }

    /// The weighted sums of black times white, by set and block of sets D, if every counter held.
    fn combine(&mut self, job: &Job<'_>, shares: &[Shares<'_>; 2], sets: usize) -> Result<Vec<u64>, Fault> {
        let Buffers { colours: [black, white], totals, flags, .. } = &mut self.buffers;
        let [b_count, d_count] = job.lanes.each_ref().map(Vec::len);
        let groups = sets * d_count.div_ceil(LANES);
        self.launcher.idle()?.reserve(totals, groups)?;
        let arguments = [
            black.counts.argument(),
            white.counts.argument(),
            black.lanes.argument(),
            Number(b_count),
            Number(shares[0].labels()),
            white.lanes.argument(),
            Number(d_count),
            Number(shares[1].labels()),
            totals.argument(),
        ];
        // SAFETY: both colours' counts cover `sets` sets with these labels and lanes, and each group has a total.
        unsafe {
            self.launcher.launch_all(Routine::Combine, 0..groups, |_| (16 * b_count) as f64, &arguments)
        }?;
        let queue = self.launcher.idle()?;
        match queue.read(flags, 1)?[0] {
            0 => queue.read(totals, groups),
            flags if flags & COUNTER_FULL != 0 => Err(Fault::CounterFull),
            COUNT_FULL => {
                Err(Error::TooLarge("a state has more placements than the GPU's sums hold".into()).into())
            }
            _ => Err(Error::Device("an OpenCL device sent damaged data".into()).into()),
        }
    }
}

/// The two diagonals of each cell of a colour's streamed quarter.
fn cell_diagonals(shape: &Shape<'_>, colour: usize) -> Vec<[u8; 2]> {
    let (grid, side) = (shape.grid, side(shape.grid));
    // A colour has fewer than 4 * side diagonals, so no placement takes the last.
    let mut cells = vec![[4 * side as u8 - 1; 2]; side * side];
    for row in bits(grid.rows[0]).filter(|_| shape.term.queens[colour][0] > 0) {
        for column in bits(grid.columns[colour]) {
            cells[row as usize / 2 * side + column as usize / 2] = shape.diagonals[colour].of(row, column);
        }
    }
    cells
}

/// The `Lane`s of `kernels.cl`, for the job's sets B or D.
fn lanes_to_combine(job: &Job<'_>, parity: usize) -> Vec<[u8; 8]> {
    let lanes = job.lanes[parity].iter().map(|&(number, label)| {
        let [low, high] = (number as u16).to_le_bytes();
        let [tied, below] =
            [false, true].map(|is_below| Term::column_weight(label.set, is_below, job.c) as u8);
        [low, high, u8::from(label.set.class < job.c.class), tied, below, 0, 0, 0]
    });
    lanes.collect()
}
