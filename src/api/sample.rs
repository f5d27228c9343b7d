//! Random solutions. Each solution holds some of the board's tickets, and a draw picks one ticket and one symmetry.
//! `docs/sampling.md` proves that this is uniform.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, PoisonError};

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

use super::count::{Counter, total};
use super::producer::Producer;
use super::squares::method_for;
use crate::backtrack::DefaultListing;
use crate::board::Remainder;
use crate::campaign::{count_units, for_each_portion, require_memory};
use crate::runtime::{Poll, Watch};
use crate::split::cpu::detail::Tickets;
use crate::{Board, Error, Kernel, Options, Plan, Result, memory};

const OPERATION: &str = "a sample";

/// The draws of one round take up to this part of the memory limit, which a count leaves spare.
const MEMORY_SHARE: u64 = 16;

/// Hands `count` random solutions to `visit` on the calling thread, until it breaks. Each is drawn exactly uniformly
/// from all solutions, and independently of the others, so one may come twice. A board with no solution gives none.
///
/// It takes the boards that [`count`](crate::count) takes, and the first solution comes after about two counts' time.
/// Within one version of the library, the solutions depend on the board and `seed` alone, and a larger sample starts
/// with a smaller one.
///
/// ```
/// use nqueens::{Board, Options};
///
/// let (board, mut solutions) = (Board::new(14)?, Vec::new());
/// nqueens::sample(&board, 3, 7, &Options::new(), |rows| {
///     solutions.push(rows.to_vec());
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(nqueens::check(&board, &solutions[2])?, None);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn sample(
    board: &Board,
    count: u64,
    seed: u64,
    options: &Options,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<()> {
    let watch = Watch::new(options);
    if draw(board, count, seed, options, watch.caller(), &mut visit)?.is_continue() {
        watch.report_done();
    }
    Ok(())
}

fn draw(
    board: &Board,
    count: u64,
    seed: u64,
    options: &Options,
    poll: Poll<'_>,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    // Each method numbers the tickets in its own way, so the caller's options must not steer the choice.
    let fixed =
        Options::new().threads(1).kernel(Kernel::Portable).memory_limit(Options::DEFAULT_MEMORY_LIMIT);
    let method = method_for(board, OPERATION, 1.0, [options, &fixed], poll)?.filter(|_| count > 0);
    let Some((counter, free)) = method else { return Ok(Continue(())) };
    let columns = &free.columns[..];
    let per_round = (options.memory_limit / MEMORY_SHARE / (48 + 4 * columns.len() as u64)).max(1);
    let rounds = count.div_ceil(per_round);
    let step = |step: u64| {
        poll.part(step as f64 / (rounds as f64 + 1.0), (step as f64 + 1.0) / (rounds as f64 + 1.0))
    };
    let lottery = Lottery::new(board, counter, options, step(0))?;
    if lottery.tickets() == 0 {
        return Ok(Continue(()));
    }

    let (mut random, mut rows) = (ChaCha20Rng::seed_from_u64(seed), board.given_rows()?);
    for round in 0..rounds {
        let length = usize::try_from(per_round.min(count - round * per_round)).unwrap_or(usize::MAX);
        let mut draws = memory::reserved(length)?;
        draws.extend((0..length).map(|_| (below(&mut random, lottery.tickets()), random.next_u32() % 8)));
        let mut numbers = memory::reserved(length)?;
        numbers.extend(draws.iter().map(|draw| draw.0));
        numbers.sort_unstable();
        numbers.dedup();
        let found = lottery.redeem(&numbers, &free, options, step(round + 1))?;
        for (number, symmetry) in draws {
            let own = &found[numbers.partition_point(|&other| other < number) * columns.len()..];
            columns.iter().zip(own).for_each(|(&column, &row)| rows[column as usize] = row);
            if board.is_plain() {
                transform(&mut rows, symmetry);
            }
            poll.check()?;
            if visit(&rows).is_break() {
                return Ok(Break(()));
            }
        }
    }
    Ok(Continue(()))
}

/// A number below `bound`, each with the same chance.
fn below(random: &mut ChaCha20Rng, bound: u128) -> u128 {
    loop {
        let bits = u128::from(random.next_u64()) << 64 | u128::from(random.next_u64());
        if let Some(number) = Some(bits >> bound.leading_zeros()).filter(|&number| number < bound) {
            return number;
        }
    }
}

/// The queens of some columns, with rows and columns exchanged.
fn transposed(rows: &[u32], columns: impl IntoIterator<Item = u32>) -> [u32; Plan::MAX_SIZE as usize] {
    let mut image = [0; _];
    columns.into_iter().for_each(|column| image[rows[column as usize] as usize] = column);
    image
}

/// Applies one of the eight symmetries of a plain board.
fn transform(rows: &mut [u32], symmetry: u32) {
    if symmetry & 1 != 0 {
        let columns = transposed(rows, 0..rows.len() as u32);
        rows.copy_from_slice(&columns[..rows.len()]);
    }
    if symmetry & 2 != 0 {
        rows.reverse();
    }
    if symmetry & 4 != 0 {
        let size = rows.len() as u32;
        rows.iter_mut().for_each(|row| *row = size - 1 - *row);
    }
}

/// Who holds which of a board's tickets. There are as many as solutions.
struct Lottery<'a> {
    board: &'a Board,
    /// Without the colour split, a solution's ticket is its place in the order of the count's search.
    counter: Counter,
    /// Each unit's first ticket, and then the number of all.
    starts: Vec<u128>,
}

impl<'a> Lottery<'a> {
    fn new(board: &'a Board, counter: Counter, options: &Options, poll: Poll<'_>) -> Result<Self> {
        let Counter::Split { plan, .. } = &counter else {
            return Ok(Self { board, counter, starts: vec![0, total(board, options, poll)?] });
        };
        let options = options.holding((plan.units() + 1) * size_of::<u128>() as u64);
        require_memory(plan, &options)?;
        let starts = Mutex::new(memory::filled(0, plan.units() as usize + 1)?);
        count_units(plan, 0..plan.units(), &options, poll, &|unit, subtotal, _, _| {
            starts.lock().unwrap_or_else(PoisonError::into_inner)[unit as usize + 1] = subtotal;
            Ok(())
        })?;
        let mut starts = starts.into_inner().unwrap_or_else(PoisonError::into_inner);
        (1..starts.len()).for_each(|unit| starts[unit] += starts[unit - 1]);
        Ok(Self { board, counter, starts })
    }

    fn tickets(&self) -> u128 {
        self.starts[self.starts.len() - 1]
    }

    /// For each of the rising `numbers` in turn, the rows that its solution has in the free columns.
    fn redeem(
        &self,
        numbers: &[u128],
        free: &Remainder,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<Vec<u32>> {
        let columns = &free.columns;
        let found = Mutex::new(memory::filled(0, numbers.len() * columns.len())?);
        let keep = |index: usize, rows: &[u32]| {
            let own = &mut found.lock().unwrap_or_else(PoisonError::into_inner)[index * columns.len()..];
            own.iter_mut().zip(columns).for_each(|(row, &column)| *row = rows[column as usize]);
        };
        match &self.counter {
            Counter::Backtracking => self.by_listing(Tickets { numbers, found: &keep }, options, poll)?,
            Counter::Split { plan, is_transposed } => {
                let found = |index: usize, in_grid: &[u32]| {
                    let mut rows = [0; Plan::MAX_SIZE as usize];
                    rows.iter_mut().zip(in_grid).for_each(|(row, &own)| *row = plan.board_row(own));
                    keep(
                        index,
                        &if *is_transposed { transposed(&rows, free.rows.iter().copied()) } else { rows },
                    );
                };
                self.by_units(plan, Tickets { numbers, found: &found }, options, poll)?;
            }
        }
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn by_listing(&self, tickets: Tickets<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
        let (mut position, mut next) = (0, 0);
        let mut listing = Producer::from(DefaultListing::in_counting_order(self.board, options, poll)?);
        let flow = listing.resume(self.board, options, poll, false, &mut |rows| {
            if position == tickets.numbers[next] {
                (tickets.found)(next, rows);
                next += 1;
            }
            position += 1;
            if next < tickets.numbers.len() { Continue(()) } else { Break(()) }
        })?;
        flow.break_value().ok_or_else(|| {
            Error::Internal("a bug in the nqueens library: a listing is shorter than its count".into())
        })
    }

    /// Counts the units that hold the tickets once more.
    fn by_units(&self, plan: &Plan, tickets: Tickets<'_>, options: &Options, poll: Poll<'_>) -> Result<()> {
        let unit_of = |&number: &u128| self.starts.partition_point(|&start| start <= number) as u64 - 1;
        let mut units = memory::collect(tickets.numbers.iter().map(unit_of))?;
        units.dedup();
        let options = options.holding(size_of_val(&self.starts[..]) as u64);
        for_each_portion(plan, units.iter().copied(), &options, poll, &mut |strips, options, poll| {
            let strip = |index: usize| {
                let range = |&unit: &u64| self.starts[unit as usize]..self.starts[unit as usize + 1];
                Ok((plan.strip(strips.units[index])?, strips.units[index].iter().map(range).collect()))
            };
            tickets.redeem((plan.grid(), &strips.outlines), strip, options, poll)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::testing::{boards::random_board, known_total};

    /// How many of all draws give each placement, which must be a solution.
    fn outcomes(board: &Board, plan: Plan, is_transposed: bool) -> HashMap<Vec<u32>, u32> {
        let (options, mut outcomes) = (Options::new(), HashMap::new());
        let watch = Watch::new(&options);
        let Some(free) = Remainder::of(board, 32, OPERATION, watch.caller()).unwrap() else {
            return outcomes;
        };
        let counter = Counter::Split { plan: Box::new(plan), is_transposed };
        let lottery = Lottery::new(board, counter, &options, watch.caller()).unwrap();
        let numbers: Vec<_> = (0..lottery.tickets()).collect();
        for own in
            lottery.redeem(&numbers, &free, &options, watch.caller()).unwrap().chunks(free.columns.len())
        {
            for symmetry in 0..if board.is_plain() { 8 } else { 1 } {
                let mut rows = board.given_rows().unwrap();
                free.columns.iter().zip(own).for_each(|(&column, &row)| rows[column as usize] = row);
                if symmetry > 0 {
                    transform(&mut rows, symmetry);
                }
                *outcomes.entry(rows).or_default() += 1;
            }
        }
        assert!(outcomes.keys().all(|rows| crate::check(board, rows) == Ok(None)), "{board:?}");
        outcomes
    }

    #[test]
    fn each_solution_of_a_plain_board_comes_from_exactly_eight_draws() {
        for (n, version) in (4..=13).flat_map(|n| [(n, 1), (n, 2)]) {
            let outcomes = outcomes(&Board::new(n).unwrap(), Plan::with_version(n, version).unwrap(), false);
            assert_eq!(outcomes.len() as u128, known_total(n));
            assert!(outcomes.values().all(|&draws| draws == 8), "n = {n}, plan {version}");
        }
    }

    #[test]
    fn each_solution_of_a_restricted_board_holds_one_ticket() {
        let mut rng = fastrand::Rng::with_seed(1);
        for turn in 0..120 {
            let (board, is_transposed) = (random_board(&mut rng, 5 + turn % 8), rng.bool());
            let counted = if is_transposed { board.transposed().unwrap() } else { board.clone() };
            if let Some(plan) = Plan::restricted(&counted).unwrap().filter(|_| !board.is_plain()) {
                let outcomes = outcomes(&board, plan, is_transposed);
                assert_eq!(Ok(outcomes.len() as u128), crate::count(&board, &Options::new()));
                assert!(outcomes.values().all(|&draws| draws == 1), "{board:?}");
            }
        }
    }
}
