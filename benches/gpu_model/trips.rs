//! Makes one lane's lists, and counts how often a warp goes round each loop of the kernels for them.
//! A loop goes round as often as its busiest item needs, so idle items are paid for.

use std::collections::BTreeMap;

use nqueens::tuning::Lane;

/// The items in a group.
pub const WARP: usize = 32;
/// As in `lists.cl`: the slots in a line, a layer and a round, and the lines in an item's batch.
pub const LINE: usize = 4;
const LAYER: usize = 64;
const ROUND: usize = 256;
const BATCH: usize = 8;
/// Trips are counted for one list in so many.
const ONE_IN: usize = 23;

/// The trips of each loop in `loops.tsv`, and other amounts, by name.
#[derive(Clone, Default)]
pub struct Tally(BTreeMap<&'static str, f64>);

impl Tally {
    pub fn add(&mut self, name: &'static str, amount: usize) {
        *self.0.entry(name).or_default() += amount as f64;
    }

    pub fn add_all(&mut self, other: &Self, times: f64) {
        other.0.iter().for_each(|(name, amount)| *self.0.entry(name).or_default() += times * amount);
    }

    pub fn times(mut self, times: f64) -> Self {
        self.0.values_mut().for_each(|amount| *amount *= times);
        self
    }

    pub fn of(amounts: &[(&'static str, usize)]) -> Self {
        Self(amounts.iter().map(|&(name, amount)| (name, amount as f64)).collect())
    }

    pub fn get(&self, name: &str) -> f64 {
        self.0.get(name).copied().unwrap_or(0.0)
    }
}

/// What one item finds in one batch.
#[derive(Clone, Copy, Default)]
struct Batch {
    lines: usize,
    survivors: usize,
}

/// What each level of a lane takes.
pub fn by_level(lane: &Lane, random: &mut fastrand::Rng) -> Vec<Tally> {
    let (mut upper, mut levels) = (vec![vec![lane.root.clone()]], Vec::new());
    for (size, (nodes, parents)) in (1..).zip(lane.nodes.iter().zip(&lane.parents)) {
        let (mut tally, mut lower, is_last) = (Tally::default(), Vec::new(), size == lane.nodes.len());
        for &[parent, row, sets, rows] in nodes {
            // Each of a list's parents, with the diagonals of the square that it adds.
            let sources = |set: usize| {
                let (lists, own) = (&upper[parent as usize], &parents[set * size..][..size]);
                own.iter().map(move |&[list, column]| {
                    let [rising, falling] = [row + u32::from(column), 32 + row - u32::from(column)];
                    (&lists[usize::from(list)][..], 1u64 << (rising % 32) | 1 << 32 << (falling % 32))
                })
            };
            for set in (random.usize(..ONE_IN)..parents.len() / size).step_by(ONE_IN) {
                let batches = batches(&sources(set).collect::<Vec<_>>(), &mut tally);
                if is_last {
                    let [forks, columns] = lane.endings[set];
                    multiply(batches, (rows * columns) as usize, (sets * forks) as usize, &mut tally);
                } else {
                    extend(&batches, &mut tally);
                }
            }
            let list = |set| sources(set).flat_map(|(list, square)| survivors(list, square)).collect();
            lower.push((0..if is_last { 0 } else { parents.len() / size }).map(list).collect());
        }
        upper = lower;
        levels.push(tally.times(ONE_IN as f64));
    }
    levels
}

fn survivors(slots: &[u64], square: u64) -> impl Iterator<Item = u64> {
    slots.iter().filter(move |&slot| slot & square == 0).map(move |slot| slot | square)
}

/// Each item's batches in making a list.
fn batches(parents: &[(&[u64], u64)], tally: &mut Tally) -> Vec<[Batch; WARP]> {
    let (mut batches, team) = (Vec::new(), WARP / parents.len());
    for (number, &(list, square)) in parents.iter().enumerate() {
        for (index, line) in list.chunks(LINE).enumerate() {
            let turn = index / team / BATCH;
            batches.resize(batches.len().max(turn + 1), [Batch::default(); WARP]);
            let batch = &mut batches[turn][number * team + index % team];
            (batch.lines, batch.survivors) =
                (batch.lines + 1, batch.survivors + survivors(line, square).count());
        }
    }
    tally.add("bytes read", 8 + 12 * parents.len());
    let (lines, length) = (sum(&batches, |own| own.lines), sum(&batches, |own| own.survivors));
    tally.add("lists", 1);
    tally.add("tests", LINE * lines);
    tally.add("bytes read", 8 * (LINE * lines + length));
    batches
}

fn sum(batches: &[[Batch; WARP]], amount: fn(&Batch) -> usize) -> usize {
    batches.as_flattened().iter().map(amount).sum()
}

fn busiest(batch: &[Batch; WARP], amount: fn(&Batch) -> usize) -> usize {
    batch.iter().map(amount).max().unwrap_or(0)
}

fn extend(batches: &[[Batch; WARP]], tally: &mut Tally) {
    tally.add("extend list", 1);
    tally.add("extend batch", batches.len().max(1));
    tally.add("extend batch again", batches.len().max(1));
    tally.add("extend line", batches.iter().map(|batch| busiest(batch, |own| own.lines)).sum());
    tally.add("extend line again", BATCH * batches.len().saturating_sub(1));
    tally.add("slots", sum(batches, |own| own.survivors).next_multiple_of(LINE));
    // Each item starts with its own last batch, and then tests the earlier ones again.
    let mut turned = batches.to_vec();
    for item in 0..WARP {
        let count = batches.iter().filter(|batch| batch[item].lines > 0).count();
        (0..count).for_each(|turn| turned[(turn + 1) % count][item] = batches[turn][item]);
    }
    tally.add("extend survivor", turned.iter().map(|batch| busiest(batch, |own| own.survivors)).sum());
    tally.add("bytes read", 8 * LINE * sum(turned.get(1..).unwrap_or_default(), |own| own.lines));
}

fn multiply(mut batches: Vec<[Batch; WARP]>, squares: usize, tasks: usize, tally: &mut Tally) {
    tally.add("multiply list", 1);
    tally.add("key lists", 1);
    tally.add("bytes read", 40);
    let mut turns = [0; WARP];
    loop {
        let (mut wanted, mut is_waiting) = (0, [false; WARP]);
        loop {
            let (mut lines, mut taken, mut is_busy) = (0, 0, false);
            for (item, (turn, is_waiting)) in turns.iter_mut().zip(&mut is_waiting).enumerate() {
                let Some(own) = batches.get_mut(*turn).map(|all| &mut all[item]) else { continue };
                if !*is_waiting && own.lines + own.survivors > 0 {
                    let fitting = own.survivors.min(ROUND.saturating_sub(wanted));
                    (lines, taken, is_busy) = (lines.max(own.lines), taken.max(fitting), true);
                    wanted += own.survivors;
                    *own = Batch { lines: 0, survivors: own.survivors - fitting };
                    *is_waiting = own.survivors > 0;
                    *turn += usize::from(!*is_waiting);
                }
            }
            if !is_busy {
                break;
            }
            tally.add("multiply batch", 1);
            tally.add("multiply line", lines);
            tally.add("multiply survivor", taken);
        }
        round(wanted.min(ROUND), squares, tasks, tally);
        if wanted <= ROUND {
            return;
        }
    }
}

fn round(length: usize, squares: usize, tasks: usize, tally: &mut Tally) {
    let layers = length.div_ceil(LAYER);
    let (squares, tasks) = if layers > 0 { (squares, tasks) } else { (0, 0) };
    tally.add("multiply round", 1);
    tally.add("multiply padding", (layers * LAYER - length).div_ceil(WARP));
    tally.add("multiply transposition", (16 * layers).div_ceil(WARP));
    tally.add("multiply square", squares.div_ceil(WARP));
    tally.add("multiply layer of a square", squares.div_ceil(WARP) * layers);
    tally.add("multiply fork", tasks.div_ceil(WARP));
    tally.add("multiply layer of a fork", tasks.div_ceil(WARP) * layers);
    tally.add("key slots", length);
    tally.add("products", 4 * tasks * length);
    tally.add("additions", 2 * tasks);
    tally.add("bytes read", 2 * squares + 20 * tasks);
}
