//! Samples of the joins' work, for the benchmarks that fit prices, model a GPU and time an audit.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use super::units::Strips;
use crate::audit::{Recount, sampled_time};
use crate::runtime::Watch;
pub use crate::split::cpu::{Amount, Tally};
use crate::split::cpu::{PRICES, Prober, Windows};
pub use crate::split::opencl::sample::Lane;
use crate::split::{Outline, opencl};
use crate::{Kernel, Options, Plan, Result};

/// What one strip takes, from a random part of its work.
pub struct Sample {
    /// By colour, the queens on even rows and on odd rows.
    pub queens: [[u32; 2]; 2],
    /// The sum of this times an amount, over all samples, estimates the whole count's.
    pub weight: f64,
    /// The amounts of the whole strip.
    pub tally: Tally,
    /// The nanoseconds that the model gives the strip on account of each price.
    pub by_price: Vec<f64>,
}

/// The name of each price, and its nanoseconds.
pub fn prices() -> Vec<(&'static str, f64)> {
    PRICES.clone().by_name().into_iter().map(|(name, nanos)| (name, *nanos)).collect()
}

/// Strips at even steps through the modelled time of a whole count: each one's index, and how many it stands for.
fn spaced(outlines: &[Outline], count: usize) -> Vec<(usize, f64)> {
    let step = outlines.iter().map(|outline| outline.nanos).sum::<f64>() / count as f64;
    let (mut taken, mut ahead) = (Vec::new(), 0.0);
    for (index, outline) in outlines.iter().enumerate() {
        ahead += outline.nanos;
        while ahead > step / 2.0 {
            ahead -= step;
            taken.push((index, step / outline.nanos));
        }
    }
    taken
}

/// Samples so many strips of a whole count on the CPU.
pub fn samples(plan: &Plan, count: usize, options: &Options) -> Result<Vec<Sample>> {
    Watch::run(options, |poll| {
        let units: Vec<u64> = (0..plan.units()).collect();
        let Strips { units, outlines } = Strips::new(plan, &units, options, poll)?;
        let (mut prober, mut samples) = (Prober::new(plan.grid(), &outlines, options)?, Vec::new());
        for (index, weight) in spaced(&outlines, count) {
            let (strip, outline) = (plan.strip(units[index])?, &outlines[index]);
            let (grid, queens, extent, join) = (plan.grid(), outline.queens, strip.extent(), options.join);
            let nanos =
                |prices: &_| Windows { grid, queens, join, kernel: Kernel::Avx2, prices }.nanos(extent);
            // The outline knows how many planes the windows share.
            let windows = outline.nanos / crate::split::cpu::nanos(grid, queens, outline.extent);
            let share_of = |price: usize| {
                let mut raised = PRICES;
                *raised.by_name()[price].1 *= 1.001;
                (nanos(&raised) - nanos(&PRICES)) * 1000.0 * windows
            };
            let by_price = (0..prices().len()).map(share_of).collect();
            let mut random = ChaCha8Rng::seed_from_u64(samples.len() as u64);
            let tally = prober.tally(strip, outline, &mut random, poll)?;
            samples.push(Sample { queens, weight, tally, by_price });
        }
        Ok(samples)
    })
}

/// What one strip takes on a GPU.
pub struct GpuSample {
    /// As in [`Sample`].
    pub weight: f64,
    /// The sets A, B and D of each window.
    pub extent: [usize; 3],
    /// How many windows it has.
    pub windows: usize,
    /// The host's time to make the strip.
    pub host_seconds: f64,
    /// A random lane in each colour that has one.
    pub lanes: Vec<Lane>,
}

/// Samples so many strips of a whole count on a GPU. `clock` and `below` are as for [`recount_times`].
pub fn gpu_samples(
    plan: &Plan,
    count: usize,
    clock: &dyn Fn() -> Duration,
    below: &mut dyn FnMut(usize) -> usize,
) -> Result<Vec<GpuSample>> {
    Watch::run(&Options::new(), |poll| {
        let units: Vec<u64> = (0..plan.units()).collect();
        let Strips { units, outlines } = Strips::new(plan, &units, &Options::new(), poll)?;
        let sample = |(index, weight): (usize, f64)| {
            let mut last = clock();
            let mut lap = || (clock() - std::mem::replace(&mut last, clock())).as_secs_f64();
            let (strip, host_seconds, mut lanes) = (plan.strip(units[index])?, lap(), Vec::new());
            for colour in 0..2 {
                lanes.extend(opencl::sample::sample(strip.clone(), colour, &mut lap, below, poll)?);
            }
            Ok(GpuSample {
                weight,
                extent: strip.extent(),
                windows: strip.windows.len(),
                host_seconds,
                lanes,
            })
        };
        spaced(&outlines, count).into_iter().map(sample).collect()
    })
}

/// The core time of the second join for each of `units`, extrapolated from a random part of its work. `clock` tells
/// the processor time so far, and `below` draws a random number below its argument.
pub fn recount_times(
    plan: &Plan,
    units: &[u64],
    options: &Options,
    clock: &dyn Fn() -> Duration,
    below: &mut dyn FnMut(usize) -> usize,
) -> Result<Vec<Duration>> {
    let join = Recount::new(plan.size(), plan.version())?;
    Watch::run(options, |poll| {
        units.iter().map(|&unit| sampled_time(&join, unit, options, clock, below, poll)).collect()
    })
}
