//! Times a random share of a strip's real work.

use std::cell::RefCell;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::budget::Budget;
use super::count::{Count, Plane};
use super::crew::{Crew, Scratch};
use super::fit::{fit, joins};
use super::planes::Filling;
use super::sampler::{Amount, Sampler, Tally};
use super::sums::Summer;
use crate::plan::grid::Grid;
use crate::plan::{Strip, Window};
use crate::runtime::Poll;
use crate::split::Outline;
use crate::split::blocks::PlaneMap;
use crate::split::join::Join;
use crate::split::tile::{Fit, Outcome, Tile, Width, each_tile};
use crate::split::tuning::PRICES;
use crate::{Options, Result, memory};

/// A strip that the model gives fewer nanoseconds is timed whole, and of a join about so much is timed.
const SHORT: f64 = 2e7;
/// The fewest tasks of a join that are timed.
const FEW_TASKS: usize = 5;
/// The planes that stand in for all. So many are far larger than the cache too.
const STAND_INS: usize = 16;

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

    /// Does some tasks of one join in each colour.
    fn of_tile<T: Count>(&mut self, tile: &Tile<'_>, random: &mut impl Rng, poll: Poll<'_>) -> Result<()> {
        let Self { summer: Summer { crew, pages, .. }, scratch, .. } = self;
        for (spans, kind) in tile.spans.iter().zip(joins(&tile.strip, &crew.allowance)) {
            let all: Vec<_> = spans.iter().flat_map(|span| &span.joins).collect();
            let turn =
                scratch.sampler.begin(all.iter().map(|own| (1 + own.even_rows.len() * own.lanes()) as f64));
            let (join, before) = (all[turn.taken.start], scratch.sampler.tally());
            let length = PlaneMap::length(join);
            let counts = pages.take::<T>(STAND_INS.min(join.even_rows.len()) * length, usize::MAX)?;
            let planes = memory::collect(counts.chunks_mut(length.max(1)).map(Plane::new))?;
            // A count pays for fresh pages only once.
            planes.iter().try_for_each(|plane| poll.check().map(|()| drop(plane.lock())))?;
            scratch.sampler.repeat(before, 0.0);
            of_join(Filling::new::<T>(kind, join, crew, poll)?, join, &planes, scratch, random, poll)?;
            scratch.sampler.end(turn);
        }
        // Multiplying the planes takes a few hundredths of the time, so the model will do for it.
        let states = |window: &Window| {
            let [b, d] =
                window.factors.each_ref().map(|all| all.iter().filter(|&&own| own != [0; 2]).count());
            window.even_rows.iter().filter(|set| set.1 > 0).count() as f64 * (b * d) as f64
        };
        let states: f64 = tile.strip.windows.iter().map(states).sum();
        scratch.sampler.add(Amount::Nanos, (states * PRICES.state) as usize);
        Ok(())
    }
}

/// Does some of a join's tasks, with a few planes in place of all.
fn of_join<T: Count>(
    filling: Filling<'_>,
    join: &Join<'_>,
    stand_ins: &[Plane<'_, T>],
    scratch: &mut Scratch,
    random: &mut impl Rng,
    poll: Poll<'_>,
) -> Result<()> {
    let (stages, planes) =
        (filling.stages(), memory::collect(stand_ins.iter().cycle().take(join.even_rows.len()))?);
    let (Some(plane), false) = (planes.first(), stages.is_empty()) else { return Ok(()) };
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
    Ok(())
}
