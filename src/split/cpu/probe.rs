//! Times a random share of a strip's real work.

use std::cell::RefCell;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::budget::Budget;
use super::combine;
use super::count::{Count, Plane};
use super::crew::{Crew, Scratch};
use super::fit::{fit, joins};
use super::planes::{Counts, Filling, Planes};
use super::sampler::{Amount, Sampler, Tally};
use super::sums::Summer;
use crate::plan::grid::Grid;
use crate::plan::{Strip, Window};
use crate::runtime::Poll;
use crate::split::Outline;
use crate::split::blocks::PlaneMap;
use crate::split::join::{Join, Seat};
use crate::split::kernel::LANES;
use crate::split::tile::{Fit, Outcome, Tile, Width, each_tile};
use crate::split::tuning::PRICES;
use crate::{JoinKind, Options, Result, memory};

/// A strip that the model gives fewer nanoseconds is timed whole, and of a join about so much is timed.
const SHORT: f64 = 2e7;
/// The fewest tasks of a join that are timed.
const FEW_TASKS: usize = 5;
/// The planes of each colour that stand in for all. So many are far larger than the cache too.
const STAND_INS: usize = 16;
/// The fewest states whose products are timed.
const FEW_STATES: f64 = 2e5;

/// One thread with the memory that it would have in a count.
pub(crate) struct Prober {
    summer: Summer,
    scratch: Scratch,
    /// The threads that the count would use.
    pub(crate) threads: usize,
}

impl Prober {
    pub(crate) fn new(grid: &Grid, outlines: &[Outline], options: &Options) -> Result<Self> {
        let budget = Budget::new(grid, outlines, options)?;
        let summer = Summer::new(Crew::new(1, options.instructions()?, budget.allowance));
        Ok(Self { summer, scratch: Scratch::default(), threads: budget.threads })
    }

    /// A random number of nanoseconds whose mean is the time of the whole strip on one core.
    pub(crate) fn nanos(
        &mut self,
        strip: Strip<'_>,
        outline: &Outline,
        random: &mut impl Rng,
        poll: Poll<'_>,
    ) -> Result<f64> {
        Ok(self.tally(strip, outline, random, poll)?[Amount::Nanos as usize])
    }

    /// The same for every amount. A strip that is timed whole has only its time.
    pub(crate) fn tally(
        &mut self,
        strip: Strip<'_>,
        outline: &Outline,
        random: &mut impl Rng,
        poll: Poll<'_>,
    ) -> Result<Tally> {
        let (width, allowance) = (Width::likely(strip.queens), self.summer.crew.allowance);
        self.scratch.sampler = Sampler::drawing(ChaCha8Rng::from_rng(random));
        if outline.nanos < SHORT {
            self.summer.sums(strip, width, poll, &|_| ())?;
            return Ok(self.scratch.sampler.tally());
        }
        // One tile stands for all.
        let (drawn, mut tally) = (RefCell::new((ChaCha8Rng::from_rng(random), 1.0)), Tally::default());
        let fit_one = |strip, width| match fit(strip, width, &allowance)? {
            Fit::Parts(mut parts) => {
                let (random, tiles) = &mut *drawn.borrow_mut();
                *tiles *= parts.len() as f64;
                Ok(Fit::Parts(vec![parts.swap_remove(random.next_u32() as usize % parts.len())]))
            }
            whole => Ok(whole),
        };
        each_tile(strip, width, poll, &|_| (), &fit_one, &mut |tile, width, _| {
            self.scratch.sampler.repeat(Tally::default(), 0.0);
            match width {
                Width::Byte => self.of_tile::<u8>(tile, random, poll)?,
                Width::Short | Width::Long => self.of_tile::<u16>(tile, random, poll)?,
            }
            tally = self.scratch.sampler.tally().map(|amount| amount * drawn.borrow().1);
            Ok(Outcome::Done)
        })?;
        Ok(tally)
    }

    /// Does some tasks of one join in each colour, and some products.
    fn of_tile<T: Count>(&mut self, tile: &Tile<'_>, random: &mut impl Rng, poll: Poll<'_>) -> Result<()> {
        let Self { summer: Summer { crew, pages, .. }, scratch, .. } = self;
        let all =
            tile.spans.each_ref().map(|spans| spans.iter().flat_map(|span| &span.joins).collect::<Vec<_>>());
        let longest =
            all.each_ref().map(|joins| joins.iter().map(|join| PlaneMap::length(join)).max().unwrap_or(0));
        let (sets, kinds) = (STAND_INS.min(tile.strip.extent()[0]), joins(&tile.strip, &crew.allowance));
        let counts = pages.take::<T>(sets * (longest[0] + longest[1]), usize::MAX)?;
        let mut counts: [&mut [T]; 2] = counts.split_at_mut(sets * longest[0]).into();
        let mut timed = Vec::new();
        for (colour, joins) in all.iter().enumerate() {
            // A count pays for fresh pages only once.
            let before = scratch.sampler.tally();
            let planes = memory::collect(counts[colour].chunks_mut(longest[colour].max(1)).map(Plane::new))?;
            planes.iter().try_for_each(|plane| poll.check().map(|()| drop(plane.lock())))?;
            scratch.sampler.repeat(before, 0.0);

            let turn = scratch
                .sampler
                .begin(joins.iter().map(|join| (1 + join.even_rows.len() * join.lanes()) as f64));
            let map = of_join(kinds[colour], joins[turn.taken.start], &planes, crew, scratch, random, poll)?;
            scratch.sampler.end(turn);
            timed.push(Planes { start: 0, length: longest[colour], map });
        }

        // The products take as long whatever the planes hold. These are those of one block of sets B.
        let states = |window: &Window| {
            let [b, d] =
                window.factors.each_ref().map(|factors| factors.iter().filter(|&&own| own != [0; 2]).count());
            window.even_rows.iter().filter(|set| set.1 > 0).count() as f64 * (b * d) as f64
        };
        let mut window = Window { even_rows: vec![([0; 2], 1); sets], ..tile.strip.windows[0].clone() };
        let (places, lane_of) = (&timed[1].map.places[0], &tile.layouts[1].lane_of);
        let block_of = |lane: u16| places[usize::from(lane)].map(|place| place / LANES as u32);
        let kept = block_of(lane_of[random.next_u32() as usize % lane_of.len()].0);
        for (factor, _) in window.factors[0].iter_mut().zip(lane_of).filter(|set| block_of(set.1.0) != kept) {
            *factor = [0; 2];
        }
        let seat = Seat { join: 0, odd_rows: 0, planes: (0..sets as u16).collect() };
        let counts = [0, 1].map(|colour| Counts {
            layout: &tile.layouts[colour],
            seat: &seat,
            planes: &timed[colour],
            counts: &*std::mem::take(&mut counts[colour]),
        });
        let all_states: f64 = tile.strip.windows.iter().map(states).sum();
        // With few states, the time would be mostly that of setting up.
        if states(&window) < FEW_STATES {
            scratch.sampler.add(Amount::Nanos, (all_states * PRICES.state) as usize);
        } else {
            let before = scratch.sampler.tally();
            combine::sum(&window, counts, crew, poll)?;
            scratch.sampler.repeat(before, all_states / states(&window));
        }
        Ok(())
    }
}

/// Does some of a join's tasks, with a few planes in place of all.
fn of_join<T: Count>(
    kind: JoinKind,
    join: &Join<'_>,
    stand_ins: &[Plane<'_, T>],
    crew: &Crew,
    scratch: &mut Scratch,
    random: &mut impl Rng,
    poll: Poll<'_>,
) -> Result<PlaneMap> {
    let filling = Filling::new::<T>(kind, join, crew, poll)?;
    let (stages, planes) =
        (filling.stages(), memory::collect(stand_ins.iter().cycle().take(join.even_rows.len()))?);
    let (Some(plane), false) = (planes.first(), stages.is_empty()) else { return Ok(filling.into_map()) };
    let before = scratch.sampler.tally();
    filling.finish(plane);
    scratch.sampler.repeat(before, planes.len() as f64);

    let turn = scratch.sampler.begin(stages.iter().map(|stage| stage.nanos));
    let (stage, before) = (&stages[turn.taken.start], scratch.sampler.tally());
    let samples = ((SHORT / stage.nanos * stage.tasks as f64) as usize).max(FEW_TASKS).min(stage.tasks);
    for _ in 0..samples {
        filling.run(turn.taken.start, random.next_u32() as usize % stage.tasks, &planes, scratch, poll)?;
    }
    scratch.sampler.repeat(before, stage.tasks as f64 / samples as f64);
    scratch.sampler.end(turn);
    Ok(filling.into_map())
}
