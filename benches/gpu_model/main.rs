//! A model of the GPU back end on an H100. It needs no device, and no time that it prints for the card is measured.
//!
//! ```text
//! cargo bench --features tuning --bench gpu_model -- [SAMPLES [N]...]
//! ```
//!
//! It makes the lists of random lanes, counts a warp's trips round each loop of the kernels, and multiplies those by
//! the loop's instructions for sm_90. `loops.tsv` has them, and `.ci/run gpu-compile` keeps it true.

#[path = "../common/mod.rs"]
mod common;
mod trips;

use common::{Outcome, processor_time};
use nqueens::tuning::{self, Amount, Lane};
use nqueens::{JoinKind, Options, Plan};
use trips::{LINE, Tally, WARP};

/// The warp instructions that the card is taken to run in a second: 132 multiprocessors at 1.755 GHz, each of which
/// could issue four in a cycle, and does so in 60% of them.
const RATE: f64 = 132.0 * 1.755e9 * 4.0 * 0.6;
/// The most groups that it holds at once.
const GROUPS_AT_ONCE: f64 = 132.0 * 32.0;
/// As in the back end: the bytes for one worker's lists on this card, the most lines of roots on the host, the
/// longest launch, and the counts that a group clears or sums.
const LIST_BYTES: f64 = 3e10 / 4.0;
const ROOT_LINES: f64 = 5e8 / 4.0 / 40.0;
const LONGEST_LAUNCH: f64 = 0.08;
const STRETCH: usize = 16384;

fn loops() -> impl Iterator<Item = (&'static str, f64)> {
    let rows = include_str!("loops.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(name, instructions)| (name, instructions.parse().unwrap()))
}

fn instructions(tally: &Tally) -> f64 {
    loops().map(|(name, instructions)| instructions * tally.get(name)).sum()
}

/// Shares some work out evenly among at least so many launches, and adds it to `all`.
fn launch(work: &Tally, groups: f64, fewest: f64, all: &mut Tally) {
    let seconds = instructions(work) / RATE;
    let launches = fewest.max((seconds / LONGEST_LAUNCH).ceil());
    all.add_all(work, 1.0);
    all.add("launches", launches as usize);
    for (name, holds) in [("full", groups / launches >= GROUPS_AT_ONCE), ("long", seconds / launches > 1e-3)]
    {
        all.add(name, if holds { instructions(work) as usize } else { 0 });
    }
}

/// What a join takes, if all its lanes are like this one.
fn of_join(lane: &Lane, random: &mut fastrand::Rng) -> Tally {
    let (lanes, mut rank) = (lane.lanes_of_its_rank as f64, Tally::default());
    let (nodes, root_lines) = (lane.nodes.concat().len() as f64, lane.root.len().div_ceil(LINE) as f64);
    let mut fewest = (lanes * (nodes / 32768.0).max(root_lines / ROOT_LINES)).ceil();
    for (level, depth) in trips::by_level(lane, random).into_iter().zip(1..) {
        let mut work = level.times(lanes);
        let run = (16384.0 / (400.0 + work.get("tests") / work.get("lists").max(1.0))).ceil();
        let groups = (work.get("lists") / run).ceil();
        if depth < lane.nodes.len() {
            let room = LIST_BYTES / lane.nodes.len() as f64 / 40.0 * LINE as f64;
            // The host guesses that a third of the tested slots survive.
            fewest = fewest.max((work.get("slots").max(work.get("tests") / 3.0) / room).ceil());
            work.add("extend group", groups as usize);
        } else {
            work.add("multiply group", groups as usize);
            work.add("multiply carry", groups as usize);
        }
        launch(&work, groups, fewest, &mut rank);
    }
    let (mut join, counts) = (rank.times(lane.lanes_in_join as f64 / lanes), lane.counts_in_join);
    let groups = counts.div_ceil(STRETCH);
    let clear = Tally::of(&[("clear group", groups), ("clear word", counts / 2 / WARP)]);
    let tally =
        Tally::of(&[("tally group", groups), ("tally carry", groups), ("tally count", counts / WARP)]);
    launch(&clear, groups as f64, 1.0, &mut join);
    launch(&tally, groups as f64, 1.0, &mut join);
    join.add("bytes read", 2 * counts);
    join.add("counts", counts);
    join.add("joins", 1);
    join.add("host nanos", (lane.host_seconds_for_join * 1e9) as usize);
    join
}

/// What `combine` takes for a window with so many sets A, B and D.
fn of_window([a, b, d]: [usize; 3]) -> Tally {
    let mut work = Tally::of(&["combine group", "combine carry", "combine high carry"].map(|name| (name, b)));
    work.add("combine set D", b * d);
    work.add("combine set A", b * d * a.div_ceil(WARP));
    work.add("bytes read", b * d * (20 + 16 * a));
    let mut window = Tally::default();
    launch(&work, b as f64, 1.0, &mut window);
    window
}

fn model(size: u32, samples: usize) -> Outcome {
    let (plan, mut all, mut by_strip) = (Plan::with_version(size, 2)?, Tally::default(), Vec::new());
    let mut random = fastrand::Rng::with_seed(1);
    for strip in tuning::gpu_samples(&plan, samples, &processor_time, &mut |end| random.usize(..end))? {
        let mut own = Tally::default();
        strip
            .lanes
            .iter()
            .for_each(|lane| own.add_all(&of_join(lane, &mut random), lane.joins_in_strip as f64));
        own.add_all(&of_window(strip.extent), strip.windows as f64);
        own.add("host nanos", (strip.host_seconds * 1e9) as usize);
        all.add_all(&own, strip.weight);
        by_strip.push(strip.weight * instructions(&own));
    }
    // Neighbouring samples are alike, so their differences give the error.
    let error = by_strip.windows(2).map(|pair| (pair[0] - pair[1]).powi(2) / 2.0).sum::<f64>().sqrt();
    let (total, share) = (instructions(&all), |part: f64| 100.0 * part / instructions(&all));
    let (seconds, error) = (total / RATE, share(error));
    println!("n = {size}: {total:.2e} warp instructions, with a standard error of {error:.0}%");
    println!("  the model's time: {seconds:.3e} s, or {:.2} hours", seconds / 3600.0);
    for (name, each) in loops().filter(|&(name, each)| share(each * all.get(name)) >= 0.5) {
        println!("  {:4.1}%  {name}: {:.2e} trips of {each}", share(each * all.get(name)), all.get(name));
    }
    println!("  bytes read from global memory: {:.2e}", all.get("bytes read"));
    // Each list goes out and comes back once. A count is cleared, added to, tallied and combined.
    println!("  bytes that no cache can spare: {:.2e}", 16.0 * all.get("slots") + 10.0 * all.get("counts"));
    println!("  atomic additions to planes: at most {:.2e}", all.get("additions"));
    let (launches, joins) = (all.get("launches"), all.get("joins"));
    println!(
        "  launches: {launches:.2e} for {joins:.2e} joins, {:.2} ms on average",
        1e3 * seconds / launches
    );
    println!("  work in launches that fill the card: {:.1}%", share(all.get("full")));
    println!("  work in launches of over a millisecond: {:.1}%", share(all.get("long")));
    println!("  host cores, without the driver's calls: {:.2}", all.get("host nanos") / 1e9 / seconds);

    let options = Options::new().threads(1).memory_limit(8 << 30).join(JoinKind::Lists);
    let on_cpu = tuning::samples(&plan, samples.div_ceil(2), &options)?;
    for (name, amounts) in [
        ("lists", &[Amount::Lists, Amount::KeyLists][..]),
        ("key lists", &[Amount::KeyLists]),
        ("tests", &[Amount::Tests, Amount::KeyTests]),
        ("slots", &[Amount::Slots]),
        ("key slots", &[Amount::KeySlots]),
        ("products", &[Amount::Products]),
    ] {
        let sum = |amount| on_cpu.iter().map(|own| own.weight * own.tally[amount as usize]).sum::<f64>();
        let cpu: f64 = amounts.iter().copied().map(sum).sum();
        println!("  {name}: {:.2e}, and {cpu:.2e} in the CPU's list join", all.get(name));
    }
    Ok(())
}

fn main() -> Outcome {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers = arguments.map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let (&samples, sizes) = numbers.split_first().unwrap_or((&100, &[]));
    if sizes.is_empty() { &[24, 28, 30] } else { sizes }
        .iter()
        .try_for_each(|&size| model(size, samples as usize))
}
