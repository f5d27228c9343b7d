//! Fits the prices in `src/split/tuning.rs` to this machine, and prints them beside the present ones.
//!
//! ```text
//! cargo bench --features tuning --bench tuning -- [SAMPLES [N]...]
//! ```
//!
//! It times random strips of each size by each join. A price that the model of a whole strip hardly uses stays as it is.

use nqueens::tuning::{Amount, Sample, prices, samples};
use nqueens::{JoinKind, Options, Plan};

/// How firmly a factor is drawn towards 1, where one term's miss weighs 1.
const CAUTION: f64 = 0.03;

/// For each term, the modelled time by price, over the measured time.
fn rows(mut samples: Vec<Sample>, name: &str) -> Vec<Vec<f64>> {
    samples.sort_by_key(|sample| sample.queens);
    let terms = samples.chunk_by(|x, y| x.queens == y.queens).filter(|term| term.len() >= 3);
    let row = |term: &[Sample]| {
        let sum =
            |of: &dyn Fn(&Sample) -> f64| term.iter().map(|sample| sample.weight * of(sample)).sum::<f64>();
        let measured = sum(&|sample| sample.tally[Amount::Nanos as usize]);
        let row: Vec<f64> =
            (0..prices().len()).map(|price| sum(&|sample| sample.by_price[price]) / measured).collect();
        let (queens, share) = (term[0].queens, row.iter().sum::<f64>());
        println!("{name}  {queens:?}  {:10.3e} s, of which the model gives {share:.2}", measured / 1e9);
        row
    };
    terms.map(row).collect()
}

/// The factors for the prices that bring each row's sum nearest to 1, found by small steps in one at a time.
fn factors(rows: &[Vec<f64>]) -> Vec<f64> {
    let misfit = |factors: &[f64]| {
        let sums = rows.iter().map(|row| row.iter().zip(factors).map(|(share, factor)| share * factor).sum());
        let square = |ratio: f64| ratio.ln().powi(2);
        sums.map(square).sum::<f64>() + CAUTION * factors.iter().copied().map(square).sum::<f64>()
    };
    let mut factors = vec![1.0; prices().len()];
    for price in (0..factors.len()).cycle().take(300 * factors.len()) {
        for step in [1.03, 1.0 / 1.03] {
            let mut changed = factors.clone();
            changed[price] *= step;
            if misfit(&changed) < misfit(&factors) {
                factors = changed;
            }
        }
    }
    factors
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers = arguments.map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let (count, sizes) = numbers.split_first().unwrap_or((&40, &[]));
    let mut all = Vec::new();
    for &n in if sizes.is_empty() { &[20, 21, 22, 23, 24, 25, 26, 27, 28][..] } else { sizes } {
        for join in [JoinKind::Lists, JoinKind::Tables] {
            let options = Options::new().threads(1).memory_limit(8 << 30).join(join);
            let samples = samples(&Plan::with_version(n, 2)?, *count as usize, &options)?;
            all.extend(rows(samples, &format!("n = {n}  {:6}", join.name())));
        }
    }
    for ((name, nanos), factor) in prices().into_iter().zip(factors(&all)) {
        println!("{name:12} {nanos:10} ns, fitted {:10.4}", nanos * factor);
    }
    Ok(())
}
