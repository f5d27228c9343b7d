//! Counts what predicts a large card's speed, in a random share of real work. `benches/gpu.rs` prints it.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::cost::live_bytes_per_set;
use super::device::{Device, Found, chosen, join, spawn_for_driver};
use super::executor::Executor;
use super::program::LANES;
use super::queue::Setback;
use super::room::Headroom;
use super::stages::{Stage, stages};
use super::work::JoinWork;
use crate::runtime::{Poll, Watch};
use crate::split::cpu::{Prober, nanos};
use crate::split::draw::draw;
use crate::split::join::Join;
use crate::split::keys::Pass;
use crate::split::request::Outline;
use crate::split::tile::Fit;
use crate::{Error, Options, Plan, Result};

/// What `join.cl` counts, in its order.
const COUNTED: [&str; 6] = ["queries", "sweep bytes", "build bytes", "global bytes", "atomics", "sectors"];
/// A card of 80 GB under the default memory limit.
const CARD: Headroom = Headroom { device: 60e9, array: 16e9, lists: 268e6 };
/// The work-groups that are run of one join in each colour.
const GROUPS: u32 = 12;

type Figures = BTreeMap<&'static str, f64>;

impl Device {
    /// For the project's benchmark, and no part of the API. Gives figures whose means are those of the term
    /// with `queens` on even rows and even columns, but for "live bytes" and "groups", which are those of its
    /// black join. A query counts once for each 64 lanes.
    #[doc(hidden)]
    pub fn survey(&self, plan: &Plan, queens: u32, seed: u64) -> Result<BTreeMap<&'static str, f64>> {
        let found = &chosen(&Options::new().device(self.index))?[0];
        let watch = Watch::new(&Options::new());
        let work = || survey(found, plan, queens, &mut ChaCha8Rng::seed_from_u64(seed), watch.worker());
        thread::scope(|scope| join(spawn_for_driver(scope, work)?)).map_err(|setback| match setback {
            Setback::Fatal(error) | Setback::Refused(error) => error,
            Setback::Overflow => unreachable!("a survey takes no tally"),
        })
    }
}

fn survey(
    found: &Found,
    plan: &Plan,
    queens: u32,
    random: &mut ChaCha8Rng,
    poll: Poll<'_>,
) -> Result<Figures, Setback> {
    let term = plan.term_units().find(|units| plan.queens(units.start)[0][0] == queens);
    let units: Vec<u64> = term.ok_or(Error::InvalidArgument("there is no such term".into()))?.collect();
    let outline = |units: &[u64]| {
        let (queens, extent, windows) = (plan.queens(units[0]), plan.extent(units[0]), units.len());
        Outline { queens, extent, windows, nanos: nanos(plan.grid(), queens, extent) * windows as f64 }
    };
    let strips: Vec<_> = plan.strips(&units).collect();
    let (index, mut stands_for) = draw(strips.iter().map(|units| outline(units).nanos), random);
    let (units, outline) = (strips[index], outline(strips[index]));
    let mut prober = Prober::new(plan.grid(), &[outline], &Options::new().threads(1))?;
    let mut figures = Figures::new();
    figures.insert("cpu nanos", stands_for * prober.nanos(plan.strip(units)?, &outline, random, poll)?);

    let mut executor = Executor::new(found, true, poll)?;
    let (start, mut on_device, mut strip) = (Instant::now(), Duration::ZERO, plan.strip(units)?);
    let tile = loop {
        match CARD.cut(strip, false)? {
            Fit::Whole(tile) => break tile,
            Fit::Parts(mut halves) => strip = halves.remove(random.next_u32() as usize % 2),
        }
        stands_for *= 2.0;
    };
    let joins =
        tile.spans.each_ref().map(|spans| spans.iter().flat_map(|span| &span.joins).collect::<Vec<_>>());
    let drawn = joins
        .each_ref()
        .map(|joins| draw(joins.iter().map(|join| (1 + join.even_rows.len() * join.lanes()) as f64), random));
    let (mut labels, mut seen) = (Default::default(), [0; 2]);
    stages(&tile, false, poll, &mut |stage| {
        let start = Instant::now();
        match stage {
            Stage::Begin { least_labels, .. } => labels = least_labels,
            Stage::Join(work) => {
                let (colour, (index, joins_for)) = (work.colour, drawn[work.colour]);
                if seen[colour] == index && !work.batches.is_empty() {
                    let begin = Stage::Begin {
                        windows: COUNTED.len(),
                        is_wide: false,
                        rows: [0; 2],
                        least_labels: labels.clone(),
                    };
                    let (work, groups_for) = sample(work, joins[colour][index], random, &mut figures);
                    let blocks = joins[colour][index].lanes() as f64 / LANES as f64;
                    // SAFETY: for a survey the kernel touches no plane, and has a total for each figure.
                    let [a, b, totals] = [begin, Stage::Join(work), Stage::End]
                        .map(|stage| unsafe { executor.execute(stage) });
                    for (name, total) in COUNTED.into_iter().zip(a.and(b).and(totals)?) {
                        let filled = if name == "queries" { blocks / blocks.ceil() } else { 1.0 };
                        *figures.entry(name).or_default() +=
                            total as f64 * filled * groups_for * joins_for * stands_for;
                    }
                }
                seen[colour] += 1;
            }
            _ => {}
        }
        on_device += start.elapsed();
        Ok(())
    })?;
    figures.insert("host nanos", stands_for * (start.elapsed() - on_device).as_nanos() as f64);
    Ok(figures)
}

/// Leaves a few groups of one batch and one block, and tells how many each stands for.
fn sample(
    mut work: JoinWork,
    join: &Join<'_>,
    random: &mut ChaCha8Rng,
    figures: &mut Figures,
) -> (JoinWork, f64) {
    let (index, batches_for) = draw(work.chosen.iter().map(|batch| batch.cost), random);
    let (block, blocks_for) = draw(work.blocks.iter().map(|block| f64::from(block.labels)), random);
    let (mut entry, batch) = (work.batches[index], work.chosen.swap_remove(index));
    let numbers = Pass::numbers(&join.frame, &batch);
    if work.colour == 0 {
        let passes =
            (0..numbers).filter_map(|number| Pass::numbered(&join.frame, &batch, number)).count() as f64;
        let live = live_bytes_per_set(work.blocks[0].labels as usize, passes, work.blocks.len());
        figures.insert("live bytes", live * batch.sets.len() as f64);
        figures.insert("groups", passes * work.blocks.len() as f64 * batches_for);
    }
    entry.groups = GROUPS.min(numbers as u32);
    let groups_for = batches_for * blocks_for * numbers as f64 / f64::from(entry.groups);
    (
        JoinWork { blocks: vec![work.blocks[block]], batches: vec![entry], chosen: vec![batch], ..work },
        groups_for,
    )
}
