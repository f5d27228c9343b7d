//! Takes a device through stages, in launches of a bounded time. It lives on a thread that may call the driver.

use std::time::Instant;

use super::device::Found;
use super::pace::Pace;
use super::program::{COMBINED_SETS, LANES, TALLY_ROWS, source};
use super::queue::KernelArgument::{self, Number};
use super::queue::{CommandQueue, CompiledKernel, DeviceArray, Setback};
use super::stages::{PlacedColumns, Stage, WindowWork};
use super::work::{BatchEntry, BlockEntry, JoinWork, OrderBits, choices};
use crate::Result;
use crate::runtime::Poll;

/// The words of a total.
const LIMBS: usize = 4;
/// The totals before those of the windows: what the joins added, and what the planes held.
const CHECKSUMS: usize = 2;
/// Some drivers number a launch's work-items in 32 bits.
const MOST_GROUPS: usize = 1 << 22;
/// About the cycles for a count in `tally`, and for a state in `combine`.
const CYCLES: [f64; 2] = [0.2, 3.0];

#[derive(Clone, Copy)]
enum Duty {
    Join,
    Tally,
    Combine,
}

/// What the device holds for a tile.
#[derive(Default)]
struct Arrays {
    /// By colour.
    counts: [DeviceArray<u32>; 2],
    least_labels: [DeviceArray<u16>; 2],
    totals: DeviceArray<u32>,
    choices: DeviceArray<u32>,
    batches: DeviceArray<BatchEntry>,
    orders: DeviceArray<OrderBits>,
    blocks: DeviceArray<BlockEntry>,
    placements: DeviceArray<u64>,
    planes: DeviceArray<[u32; 3]>,
    sets: DeviceArray<PlacedColumns>,
}

/// The kernels, each with its pace.
struct Launcher<'a> {
    kernels: [(CompiledKernel, Pace); 3],
    queue: CommandQueue<'a>,
    /// Fewer groups than the device runs at once would take no less time.
    least_groups: usize,
    poll: Poll<'a>,
}

pub(super) struct Executor<'a> {
    arrays: Arrays,
    launcher: Launcher<'a>,
    windows: usize,
    is_wide: bool,
}

impl Launcher<'_> {
    /// Runs `parts`, each some work-groups and the cycles of one, in as many launches as the pace asks for.
    /// `start` makes the first arguments from a launch's first part and its first group in that.
    ///
    /// # Safety
    /// As for [`CommandQueue::launch`], for each of the groups.
    unsafe fn run<const N: usize>(
        &mut self,
        duty: Duty,
        parts: &[(usize, f64)],
        start: impl Fn(usize, usize) -> [usize; N],
        arguments: &[KernelArgument<'_>],
    ) -> Result<(), Setback> {
        let (kernel, pace) = &mut self.kernels[duty as usize];
        let (mut part, mut group) = (0, 0);
        while part < parts.len() {
            let arguments = [&start(part, group).map(Number)[..], arguments].concat();
            let (mut groups, mut work) = (0, 0.0);
            while let Some(&(all, cycles)) = parts.get(part) {
                let paced =
                    (((pace.work - work) / cycles) as usize).max(self.least_groups.saturating_sub(groups));
                let taken = paced.min(MOST_GROUPS - groups).min(all - group);
                (groups, work, group) = (groups + taken, work + taken as f64 * cycles, group + taken);
                if group < all {
                    break;
                }
                (part, group) = (part + 1, 0);
            }
            if groups > 0 {
                self.poll.check()?;
                self.queue.wait()?;
                let begun = Instant::now();
                // SAFETY: the caller's promise.
                unsafe { self.queue.launch(kernel, groups, &arguments) }?;
                self.queue.wait()?;
                pace.learn(work, begun.elapsed());
            }
        }
        Ok(())
    }
}

impl<'a> Executor<'a> {
    /// Compiles the one program of a count.
    pub(super) fn new(found: &'a Found, is_survey: bool, poll: Poll<'a>) -> Result<Self> {
        let queue = CommandQueue::new(found, &source(found.group_items, is_survey))?;
        let paced = |name| queue.kernel(name, found.group_items).map(|kernel| (kernel, Pace::FIRST));
        let kernels = [paced(c"join")?, paced(c"tally")?, paced(c"combine")?];
        let launcher = Launcher { kernels, queue, least_groups: 2 * found.compute_units, poll };
        Ok(Self { arrays: Arrays::default(), launcher, windows: 0, is_wide: false })
    }

    /// Returns the windows' sums at the end of a tile, and otherwise none. A setback frees the device's memory.
    ///
    /// # Safety
    /// The stages are those of [`super::stages::stages`] in their order, and a setback ends their tile.
    pub(super) unsafe fn execute(&mut self, stage: Stage) -> Result<Vec<u128>, Setback> {
        let is_end = matches!(stage, Stage::End);
        let outcome = match stage {
            Stage::Begin { windows, is_wide, rows, least_labels } => {
                (self.windows, self.is_wide) = (windows, is_wide);
                self.begin(rows, &least_labels)
            }
            Stage::Clear { colour, rows } => {
                let words = self.words(rows);
                self.launcher.queue.clear(&mut self.arrays.counts[colour], words)
            }
            Stage::Join(work) => self.join(&work),
            Stage::Tally { colour, rows } => self.tally(colour, rows),
            Stage::Combine(work) => self.combine(&work),
            Stage::End => Ok(()),
        };
        let sums = outcome.and_then(|()| if is_end { self.totals() } else { Ok(Vec::new()) });
        if sums.is_err() {
            self.launcher.queue.drain();
            self.arrays = Arrays::default();
        }
        sums.map(|totals| totals.into_iter().skip(CHECKSUMS).collect())
    }

    fn words(&self, rows: usize) -> usize {
        rows * if self.is_wide { LANES } else { LANES / 2 }
    }

    fn begin(&mut self, rows: [usize; 2], least_labels: &[Vec<u16>; 2]) -> Result<(), Setback> {
        let (words, queue) = (rows.map(|rows| self.words(rows)), &mut self.launcher.queue);
        // What earlier tiles left must not add up with what this one needs.
        if self.arrays.counts.iter().zip(words).any(|(counts, words)| counts.capacity() < words.max(1)) {
            self.arrays = Arrays::default();
            queue.upload(&mut self.arrays.choices, &choices())?;
        }
        for colour in 0..2 {
            queue.reserve(&mut self.arrays.counts[colour], words[colour])?;
            queue.upload(&mut self.arrays.least_labels[colour], &least_labels[colour])?;
        }
        queue.clear(&mut self.arrays.totals, LIMBS * (CHECKSUMS + self.windows))
    }

    fn totals(&mut self) -> Result<Vec<u128>, Setback> {
        let limbs = self.launcher.queue.read(&self.arrays.totals, LIMBS * (CHECKSUMS + self.windows))?;
        let total = |limbs: &[u32]| limbs.iter().rev().fold(0, |total, &limb| total << 32 | u128::from(limb));
        Ok(limbs.chunks(LIMBS).map(total).collect())
    }

    fn join(&mut self, work: &JoinWork) -> Result<(), Setback> {
        let (Arrays { batches, orders, blocks, placements, .. }, queue) =
            (&mut self.arrays, &mut self.launcher.queue);
        queue.upload(batches, &work.batches)?;
        queue.upload(orders, &work.orders)?;
        queue.upload(blocks, &work.blocks)?;
        queue.upload(placements, &work.placements)?;
        let Arrays { batches, orders, blocks, placements, least_labels, choices, counts, totals, .. } =
            &self.arrays;
        let [width, reach, first_odd_row] = work.frame.map(|number| Number(number as usize));
        let arguments = [
            width,
            reach,
            first_odd_row,
            Number(self.is_wide.into()),
            batches.argument(),
            orders.argument(),
            blocks.argument(),
            placements.argument(),
            least_labels[work.colour].argument(),
            choices.argument(),
            counts[work.colour].argument(),
            totals.argument(),
        ];
        let parts = work.batches.iter().zip(&work.chosen);
        let parts: Vec<_> = parts
            .map(|(entry, batch)| (entry.groups as usize, batch.cost / f64::from(entry.groups)))
            .collect();
        // SAFETY: the groups are those of the batches, whose indices are into the arrays just sent, into the
        // tile's tables, and into the rows that were reserved for its planes.
        unsafe { self.launcher.run(Duty::Join, &parts, |batch, group| [batch, group], &arguments) }
    }

    /// A counter that overflows loses more than its neighbour gains, so the two totals then differ.
    fn tally(&mut self, colour: usize, rows: usize) -> Result<(), Setback> {
        let Arrays { counts, totals, .. } = &self.arrays;
        let arguments =
            [Number(rows), Number(self.is_wide.into()), counts[colour].argument(), totals.argument()];
        let part = (rows.div_ceil(TALLY_ROWS), (rows.min(TALLY_ROWS) * LANES) as f64 * CYCLES[0]);
        // SAFETY: these rows were reserved, and the kernel stops at their end.
        unsafe { self.launcher.run(Duty::Tally, &[part], |_, group| [group], &arguments) }?;
        let totals = self.totals()?;
        if totals[0] == totals[1] { Ok(()) } else { Err(Setback::Overflow) }
    }

    fn combine(&mut self, work: &WindowWork) -> Result<(), Setback> {
        self.launcher.queue.upload(&mut self.arrays.planes, &work.planes)?;
        self.launcher.queue.upload(&mut self.arrays.sets, &work.sets)?;
        let (Arrays { planes, sets, counts: [black, white], totals, .. }, d_sets) =
            (&self.arrays, work.sets.len() - work.b_sets);
        let numbers = [work.window, work.b_sets, d_sets, self.is_wide.into()].map(Number);
        let arrays =
            [planes.argument(), sets.argument(), black.argument(), white.argument(), totals.argument()];
        let groups = work.planes.len() * work.b_sets.div_ceil(COMBINED_SETS);
        let part = (groups, 1000.0 + (COMBINED_SETS * d_sets) as f64 * CYCLES[1]);
        // SAFETY: each group has a set A, and the places and labels of sets with a weight lie within its planes.
        unsafe {
            self.launcher.run(Duty::Combine, &[part], |_, group| [group], &[&numbers[..], &arrays].concat())
        }
    }
}
