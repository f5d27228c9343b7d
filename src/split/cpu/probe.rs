//! Times a random share of a strip's real work.

use rand_core::Rng;

use super::budget::Budget;
use super::combine::{self, Counts};
use super::cost::{Costs, NANOS_PER_STATE};
use super::crew::Crew;
use super::flush::Plane;
use super::lanes::Lanes;
use super::pages::Pages;
use super::pass::{BatchJoin, PassRole, Scratch};
use super::planes::Planes;
use super::sums::{Fit, Summer};
use super::tasks::batch_join;
use super::width::{Count, Width};
use crate::plan::grid::Grid;
use crate::plan::{Strip, Window};
use crate::runtime::{Instant, Poll};
use crate::split::Outline;
use crate::split::batch::batches;
use crate::split::draw::draw;
use crate::split::join::{Join, Seat};
use crate::split::kernel::LANES;
use crate::split::keys::Pass;
use crate::split::layout::Layout;
use crate::split::tile::Tile;
use crate::{Options, Result, memory};

/// A strip or a join that the model gives less than this many nanoseconds is timed whole.
const SHORT: f64 = 2e7;
/// The fewest passes that are timed.
const FEW_PASSES: usize = 3;
/// The sets A whose products are timed, with one block of sets B.
const COMBINED: usize = 16;
/// The fewest states whose products are timed.
const FEW_STATES: f64 = 2e5;

/// One thread with the memory that it would have in a count.
pub(crate) struct Prober {
    summer: Summer,
    /// The threads that the count would use.
    pub(crate) threads: usize,
}

/// The time that `work` takes, in nanoseconds, with its result.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    work().map(|result| (start.elapsed().as_nanos() as f64, result))
}

impl Prober {
    pub(crate) fn new(grid: &Grid, outlines: &[Outline], options: &Options) -> Result<Self> {
        let budget = Budget::new(grid, outlines, options)?;
        let crew = Crew::new(1, options.instructions()?, budget.allowance);
        Ok(Self {
            summer: Summer { crew, tile_bytes: budget.tile_bytes, pages: Pages::default() },
            threads: budget.threads,
        })
    }

    /// A random number of nanoseconds whose mean is the time of the whole strip on one core.
    pub(crate) fn nanos(
        &mut self,
        mut strip: Strip<'_>,
        outline: &Outline,
        random: &mut impl Rng,
        poll: Poll<'_>,
    ) -> Result<f64> {
        if outline.nanos < SHORT {
            return Ok(timed(|| self.summer.sums(strip, poll, &|_| ()))?.0);
        }
        let (width, mut tiles) = (Width::likely(strip.queens), 1.0);
        let tile = loop {
            match self.summer.fit(strip, width)? {
                Fit::Whole(tile) => break tile,
                Fit::Halves([first, second]) => {
                    strip = if random.next_u32().is_multiple_of(2) { first } else { second }
                }
                Fit::Empty => return Ok(0.0),
            }
            tiles *= 2.0;
        };
        let nanos = match width {
            Width::Byte => self.of_tile::<u8>(&tile, random, poll),
            Width::Short | Width::Long => self.of_tile::<u16>(&tile, random, poll),
        };
        Ok(tiles * nanos?)
    }

    /// Times some passes of one join in each colour, and some products.
    fn of_tile<T: Count>(&mut self, tile: &Tile<'_>, random: &mut impl Rng, poll: Poll<'_>) -> Result<f64> {
        let (mut nanos, mut timed_joins) = (0.0, Vec::new());
        for (spans, layout) in tile.spans.iter().zip(&tile.layouts) {
            let joins: Vec<_> = spans.iter().flat_map(|span| &span.joins).collect();
            let sizes = joins.iter().map(|join| (1 + join.even_rows.len() * join.lanes()) as f64);
            let (index, stands_for) = draw(sizes, random);
            let (own, lanes) = self.of_join::<T>(joins[index], layout, random, poll)?;
            nanos += stands_for * own;
            timed_joins.push(Planes {
                start: 0,
                length: Lanes::plane_length(joins[index], layout),
                places: lanes.places,
            });
        }

        // The products take as long whatever the planes hold.
        let mut window = tile.strip.windows[0].clone();
        let states = |window: &Window| {
            let [b, d] = window
                .factors
                .each_ref()
                .map(|factors| factors.iter().filter(|&&factor| factor != [0; 2]).count());
            window.even_rows.iter().filter(|set| set.1 > 0).count() as f64 * (b * d) as f64
        };
        let sets = COMBINED.min(window.even_rows.len());
        window.even_rows = vec![([0; 2], 1); sets];
        let (places, lane_of) = (&timed_joins[1].places[0], &tile.layouts[1].lane_of);
        let block_of = |lane: u16| places[usize::from(lane)].map(|place| place / LANES as u32);
        let kept = block_of(lane_of[random.next_u32() as usize % lane_of.len()].0);
        for (factor, _) in window.factors[0].iter_mut().zip(lane_of).filter(|set| block_of(set.1.0) != kept) {
            *factor = [0; 2];
        }
        let seat = Seat { join: 0, odd_rows: 0, planes: (0..sets as u16).collect() };
        let room = [0, 1].map(|colour| sets * timed_joins[colour].length);
        let counts = self.summer.pages.take::<T>(room[0] + room[1], usize::MAX)?;
        for plane in counts.chunks_mut(1 << 20) {
            poll.check()?;
            plane.fill(T::from(1));
        }
        let counts: [&[T]; 2] = counts.split_at(room[0]).into();
        let counts = [0, 1].map(|colour| Counts {
            layout: &tile.layouts[colour],
            seat: &seat,
            planes: &timed_joins[colour],
            counts: counts[colour],
        });
        let (own, _) = timed(|| combine::sum(&window, counts, &self.summer.crew, poll))?;
        // With few states, the time would be mostly that of setting up.
        let per_state = if states(&window) < FEW_STATES { NANOS_PER_STATE } else { own / states(&window) };
        Ok(nanos + per_state * tile.strip.windows.iter().map(states).sum::<f64>())
    }

    fn of_join<T: Count>(
        &mut self,
        join: &Join<'_>,
        layout: &Layout,
        random: &mut impl Rng,
        poll: Poll<'_>,
    ) -> Result<(f64, Lanes)> {
        let Summer { crew, pages, .. } = &mut self.summer;
        let costs = Costs::new(join, layout, size_of::<T>(), crew).for_counting(crew);
        let (listing, lanes) = timed(|| Lanes::of(join, layout, &costs.sizes, crew, poll))?;
        if lanes.blocks.is_empty() {
            return Ok((listing, lanes));
        }
        let (keying, batches) =
            timed(|| Ok(batches(join, &costs.sizes, &|levels, sets| costs.offer(levels, sets))))?;
        let (index, stands_for) = draw(batches.iter().map(|batch| batch.cost), random);
        let (batch, length) = (&batches[index], Lanes::plane_length(join, layout));

        // Only this batch's sets get planes. A count pays for fresh pages once, and little for clearing them, so that is untimed.
        let counts = pages.take::<T>(length * batch.sets.len(), usize::MAX)?;
        let mut own = counts.chunks_mut(length);
        let plane = |set| {
            Plane::new(if batch.sets.contains(&set) { own.next().unwrap_or_default() } else { &mut [] })
        };
        let planes: Vec<_> = (0..join.even_rows.len()).map(plane).collect();
        planes.iter().try_for_each(|plane| poll.check().map(|()| drop(plane.cleared())))?;

        let mut passes = Vec::new();
        for pass in (0..Pass::numbers(&join.frame, batch))
            .filter_map(|number| Pass::numbered(&join.frame, batch, number))
        {
            memory::push(&mut passes, pass)?;
        }
        let samples = ((SHORT.max(listing) / batch.cost * passes.len() as f64) as usize)
            .max(FEW_PASSES)
            .min(passes.len());
        let offset = random.next_u32() as usize % passes.len().max(1);
        let (choosing, alone) = timed(|| batch_join((join, layout, &lanes), batch, &costs, crew, poll))?;
        let with_role = |role| BatchJoin { role, ..alone };
        let time = |work: &(dyn Fn(&mut Scratch, Poll<'_>) -> Result<()> + Sync)| {
            timed(|| crew.share(1, 0.0, poll, &|_, scratch, poll| work(scratch, poll)))
                .map(|(nanos, ())| nanos)
        };
        let run = |pass: Pass, role: PassRole| {
            time(&|scratch, poll| with_role(role).run(pass, &planes, scratch, poll).map(drop))
        };
        // Held counters are moved once for the batch, which a pass with no label times alone. They grow untimed.
        let (holds, mut joining) = (costs.holds(batch), 0.0);
        if holds {
            run(Pass::without_labels(), PassRole::Holding)?;
        }
        let (role, sievings) = (
            if holds { PassRole::Holding } else { PassRole::Alone },
            passes.chunk_by(|x, y| x.lasting == y.lasting).count(),
        );
        for sample in 0..samples {
            let pass = passes[(offset + sample * passes.len() / samples) % passes.len()];
            let sifting = time(&|scratch, poll| with_role(role).sift(pass, scratch, poll))?;
            joining += (sifting * sievings as f64 + run(pass, role)? * passes.len() as f64) / samples as f64;
        }
        let flushing = if holds { run(Pass::without_labels(), PassRole::Last)? } else { 0.0 };
        Ok((listing + keying + stands_for * (choosing + joining + flushing), lanes))
    }
}
