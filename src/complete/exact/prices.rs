//! Prices on lines, which prove that no solution is left, and shares that say where to branch.
//!
//! Give each line a price, never negative unless the line must hold a queen, and let a square cost the
//! sum of its four lines' prices. Queens share no line, so a solution costs at most the sum of all
//! prices. It also costs at least the sum of each row's cheapest square. The first less the second is
//! the *slack*. If it is negative there is no solution, and a square that costs more than the slack above
//! its row's cheapest is in none. Hall's condition, counting diagonals and the moment identity are each
//! one choice of prices.
//!
//! Good prices come from spreading fractions of queens over the squares: scale each line in turn
//! until it holds one queen, or at most one. Where that cannot be done, the logarithms of the scales
//! run off towards a proof. Floats only suggest the prices. Any prices are valid, and the slack is
//! summed in integers, so rounding cannot make a false proof.

use super::problem::{Crossing, Problem};
use crate::Result;
use crate::backtrack::Random;
use crate::complete::meter::Meter;

/// Scales stay within this factor of 1, so that a product of four is a normal `f32`.
const MAX_SCALE: f32 = (1u32 << 30) as f32;
/// Keeps a line without squares from dividing by zero.
const EMPTY_LOAD: f32 = 1e-20;
/// A price of 2^12 halves a line's scale.
const PRICE_BITS: u32 = 12;
/// A dive raises each share by up to so many parts in 1024.
const NOISE: usize = 256;
/// How many levels of the search keep their scales, as a start for their second branch.
const SAVED_LEVELS: usize = 16;

pub(super) struct Prices {
    /// Where each of the four kinds of line starts, and where the last ends.
    starts: [usize; 5],
    scales: Vec<f32>,
    earlier_scales: Vec<f32>,
    saved_scales: Vec<f32>,
    /// Per line: the sum of its squares' shares.
    loads: Vec<f32>,
    /// Per line: the latest change of its scale.
    factors: Vec<f32>,
    /// Per square: its fraction of a queen.
    shares: Vec<f32>,
    prices: Vec<i32>,
    /// Per row: the cost of its cheapest square.
    cheapest: Vec<i32>,
}

impl Prices {
    pub(super) fn new(problem: &Problem, squares: usize, meter: &Meter<'_>) -> Result<Self> {
        let lines = problem.needed.len();
        Ok(Self {
            starts: problem.starts,
            scales: meter.filled(1.0, lines)?,
            earlier_scales: meter.filled(1.0, lines)?,
            saved_scales: meter.filled(1.0, lines.saturating_mul(SAVED_LEVELS))?,
            loads: meter.filled(0.0, lines)?,
            factors: meter.filled(0.0, lines)?,
            shares: meter.filled(0.0, squares)?,
            prices: meter.filled(0, lines)?,
            cheapest: meter.filled(0, problem.starts[1])?,
        })
    }

    pub(super) fn save(&mut self, level: usize) {
        let lines = self.scales.len();
        self.saved_scales[level % SAVED_LEVELS * lines..][..lines].copy_from_slice(&self.scales);
    }

    pub(super) fn restore(&mut self, level: usize) {
        let lines = self.scales.len();
        self.scales.copy_from_slice(&self.saved_scales[level % SAVED_LEVELS * lines..][..lines]);
    }

    /// Improves the prices for as long as a proof looks about `patience` rounds away, and returns the slack.
    pub(super) fn settle(
        &mut self,
        squares: &[Crossing],
        needed: &[bool],
        patience: i64,
        meter: &Meter<'_>,
    ) -> Result<i64> {
        let (mut earlier_slack, mut rounds) = (i64::MAX, 0);
        loop {
            self.spread(squares, needed, meter)?;
            let slack = self.slack(squares, needed, meter)?;
            rounds += 1;
            if slack < 0 || rounds == patience || earlier_slack - slack < slack / patience {
                return Ok(slack);
            }
            earlier_slack = slack;
            if rounds == 1 {
                self.earlier_scales.copy_from_slice(&self.scales);
            } else {
                self.leap(needed);
            }
        }
    }

    /// How much more `square` costs than the cheapest in its row.
    pub(super) fn excess(&self, square: Crossing) -> i64 {
        i64::from(self.cost(square) - self.cheapest[square[0] as usize])
    }

    /// The square to branch on: a likely one on dear diagonals, so that either answer settles much.
    /// Likelihood alone makes the trees of the hard blocked boards five to ten times larger.
    pub(super) fn best_branch(&self, squares: &[Crossing]) -> Crossing {
        highest(squares, &self.shares, |square, share| {
            let diagonals = self.prices[square[2] as usize] + self.prices[square[3] as usize];
            share.min(0.5) * (diagonals + (1 << (PRICE_BITS - 1))) as f32
        })
    }

    /// A square with about the largest share. Noise makes each dive take another way.
    pub(super) fn likely(&self, squares: &[Crossing], random: &mut Random) -> Crossing {
        highest(squares, &self.shares, |_, share| share * (1024 + random.below(NOISE)) as f32)
    }

    fn cost(&self, square: Crossing) -> i32 {
        square.iter().map(|&line| self.prices[line as usize]).sum()
    }

    /// Repeats the last change of the scales. Scaling alone creeps where the board is nearly solvable.
    fn leap(&mut self, needed: &[bool]) {
        for ((scale, earlier), &needed) in self.scales.iter_mut().zip(&mut self.earlier_scales).zip(needed) {
            let change = *scale / std::mem::replace(earlier, *scale);
            *scale = limited(*scale * change, needed);
        }
    }

    /// Corrects the scale of every line once.
    fn spread(&mut self, squares: &[Crossing], needed: &[bool], meter: &Meter<'_>) -> Result<()> {
        let shares = &mut self.shares[..squares.len()];
        let (scales, loads, factors) = (&mut self.scales[..], &mut self.loads[..], &mut self.factors[..]);
        loads.fill(0.0);
        for (share, square) in shares.iter_mut().zip(squares) {
            *share = square.iter().map(|&line| scales[line as usize]).product();
            loads[square[3] as usize] += *share;
        }
        for (kind, next) in [(3, 2), (2, 1), (1, 0), (0, 3)] {
            meter.spend(squares.len() + scales.len() / 4)?;
            let lines = self.starts[kind]..self.starts[kind + 1];
            let before = loads[lines.clone()].iter_mut().zip(&needed[lines.clone()]);
            let after = scales[lines.clone()].iter_mut().zip(&mut factors[lines]);
            for ((load, &needed), (scale, factor)) in before.zip(after) {
                let corrected = limited(*scale / (*load + EMPTY_LOAD), needed);
                (*factor, *scale, *load) = (corrected / *scale, corrected, 0.0);
            }
            for (share, square) in shares.iter_mut().zip(squares) {
                *share *= factors[square[kind] as usize];
                loads[square[next] as usize] += *share;
            }
        }
        Ok(())
    }

    fn slack(&mut self, squares: &[Crossing], needed: &[bool], meter: &Meter<'_>) -> Result<i64> {
        meter.spend(2 * squares.len() + needed.len())?;
        for ((price, &scale), &needed) in self.prices.iter_mut().zip(&self.scales).zip(needed) {
            *price = price_of(scale).max(if needed { i32::MIN } else { 0 });
        }
        // A row that may stay empty can do so for nothing.
        for (cheapest, &needed) in self.cheapest.iter_mut().zip(needed) {
            *cheapest = if needed { i32::MAX } else { 0 };
        }
        for &square in squares {
            let cost = self.cost(square);
            let cheapest = &mut self.cheapest[square[0] as usize];
            *cheapest = cost.min(*cheapest);
        }
        let total = |values: &[i32]| values.iter().copied().map(i64::from).sum::<i64>();
        Ok(total(&self.prices) - total(&self.cheapest))
    }
}

fn highest(squares: &[Crossing], shares: &[f32], mut score: impl FnMut(Crossing, f32) -> f32) -> Crossing {
    let mut best = (0.0, squares[0]);
    for (&square, &share) in squares.iter().zip(shares) {
        let score = score(square, share);
        if score > best.0 {
            best = (score, square);
        }
    }
    best.1
}

/// The nearest scale that a line may have. Written so that even a NaN gives one.
fn limited(scale: f32, needed: bool) -> f32 {
    let most = if needed { MAX_SCALE } else { 1.0 };
    let scale = if scale < most { scale } else { most };
    if scale > 1.0 / MAX_SCALE { scale } else { 1.0 / MAX_SCALE }
}

/// About `-log2(scale)` price units. Unlike `f32::log2`, it is the same on every system.
fn price_of(scale: f32) -> i32 {
    let linear = (scale.to_bits() as i32 - 1f32.to_bits() as i32) >> (f32::MANTISSA_DIGITS - 1 - PRICE_BITS);
    let fraction = linear & ((1 << PRICE_BITS) - 1);
    // log2(1 + f) is close to f + 11/32 f (1 - f).
    -(linear + ((fraction * ((1 << PRICE_BITS) - fraction) * 11) >> (PRICE_BITS + 5)))
}
