//! Finds the solutions that hold certain **tickets**. Each solution of a state holds as many as the state's weight.
//! A window's tickets are consecutive, and go by set A, then B, then D, so they do not depend on its tiles.

use std::cell::RefCell;
use std::ops::Range;

use crate::plan::grid::{Grid, MAX_SIZE};
use crate::plan::{Strip, Window};
use crate::runtime::Poll;
use crate::split::Outline;
use crate::split::blocks::ColumnSet;
use crate::split::cpu::count::Count;
use crate::split::cpu::crew::Crew;
use crate::split::cpu::fit::fit;
use crate::split::cpu::patch::weight;
use crate::split::cpu::planes::Counts;
use crate::split::cpu::schedule::share_strips;
use crate::split::cpu::sums::WindowReader;
use crate::split::state::State;
use crate::split::tile::{Fit, Outcome, Width, each_tile};
use crate::{Error, Options, Result, memory};

/// The tickets that were drawn.
#[derive(Clone, Copy)]
pub(crate) struct Tickets<'a> {
    /// The tickets' numbers, in rising order.
    pub(crate) numbers: &'a [u128],
    /// Takes an index into `numbers` and that ticket's solution, on any of the call's threads. Its rows are
    /// the grid's, which on a plain board may be upside down.
    pub(crate) found: &'a (dyn Fn(usize, &[u32]) + Sync),
}

impl Tickets<'_> {
    /// Finds all that lie in some strips. `strip` makes the one with an index, and gives its windows' tickets.
    pub(crate) fn redeem<'a>(
        self,
        (grid, outlines): (&Grid, &[Outline]),
        strip: impl Fn(usize) -> Result<(Strip<'a>, Vec<Range<u128>>)> + Sync,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<()> {
        share_strips(grid, outlines, options, poll, |index, summer, poll, advance| {
            let ((strip, ahead), allowance) = (strip(index)?, summer.crew.allowance);
            // For each window, the tickets that no tile has had yet.
            let (width, ahead) = (Width::likely(strip.queens), RefCell::new(ahead));
            let fit_in_order = |strip: Strip<'a>, width| {
                if self.are_all_passed(&ahead.borrow()) {
                    return Ok(Fit::Parts(Vec::new()));
                }
                match fit(strip.clone(), width, &allowance)? {
                    Fit::Parts(_) => Ok(Fit::Parts(halves_in_order(&strip)?.into())),
                    whole => Ok(whole),
                }
            };
            each_tile(strip, width, poll, advance, &fit_in_order, &mut |tile, width, advance| {
                let mut ahead = ahead.borrow_mut();
                let redeemer = Redeemer { tickets: self, strip: &tile.strip, ahead: &ahead };
                let Some(reached) = summer.read(tile, width, &redeemer, poll, advance)? else {
                    return Ok(Outcome::TooNarrow);
                };
                ahead.iter_mut().zip(reached).for_each(|(range, reached)| range.start = reached);
                Ok(Outcome::Done)
            })?;
            match self.are_all_passed(&ahead.borrow()) {
                true => Ok(()),
                false => Err(Error::Internal("a bug in the nqueens library: a unit's counts differ".into())),
            }
        })
    }

    /// The indices into `numbers` of the tickets that lie in `range`.
    fn within(self, range: &Range<u128>) -> Range<usize> {
        let [start, end] =
            [range.start, range.end].map(|end| self.numbers.partition_point(|&number| number < end));
        start..end
    }

    fn are_all_passed(self, ahead: &[Range<u128>]) -> bool {
        ahead.iter().all(|range| self.within(range).is_empty())
    }
}

/// The strip's earlier states, and its later ones.
fn halves_in_order<'a>(strip: &Strip<'a>) -> Result<[Strip<'a>; 2]> {
    let list = strip.extent().iter().position(|&sets| sets > 1).unwrap_or(0);
    strip.halves(list, &memory::collect(0..strip.extent()[list])?)
}

/// A state's tickets but for the weight of its set A, and each colour's count in that set's planes.
fn tickets_of<T: Count>([black, white]: [&[T]; 2], b: &ColumnSet, d: &ColumnSet) -> (u128, [u128; 2]) {
    let offset = |lane: &ColumnSet, label: &ColumnSet| lane.place as usize + label.row(lane.pose);
    let counts = [black[offset(d, b)], white[offset(b, d)]].map(|count| u128::from(count.into()));
    (u128::from(weight(b.factor, d.factor)) * counts[0] * counts[1], counts)
}

/// Goes through a tile's states in the order of their tickets.
struct Redeemer<'a> {
    tickets: Tickets<'a>,
    strip: &'a Strip<'a>,
    ahead: &'a [Range<u128>],
}

impl WindowReader for Redeemer<'_> {
    /// The first ticket after the tile's, or the end of the window's if no drawn one is left.
    fn read<T: Count>(
        &self,
        index: usize,
        window: &Window,
        [black, white]: [Counts<'_, T>; 2],
        _: &Crew,
        poll: Poll<'_>,
    ) -> Result<u128> {
        let sets_b = white.lane_sets(&window.factors[0], &black)?;
        let sets_d = black.lane_sets(&window.factors[1], &white)?;
        let (numbers, ahead) = (self.tickets.numbers, &self.ahead[index]);
        let (mut reached, mut drawn) = (ahead.start, self.tickets.within(ahead).peekable());
        for (a, &(_, row_weight)) in window.even_rows.iter().enumerate().filter(|(_, set)| set.1 > 0) {
            let planes = [&black, &white].map(|own| &own.counts[own.offset_of_rows(a)..]);
            for (turn, b) in sets_b.iter().enumerate() {
                let Some(&next) = drawn.peek() else { return Ok(ahead.end) };
                if turn % 256 == 0 {
                    poll.check()?;
                }
                let states = sets_d.iter().map(|d| (d, tickets_of(planes, b, d)));
                let after =
                    reached + u128::from(row_weight) * states.clone().map(|(_, own)| own.0).sum::<u128>();
                if numbers[next] < after {
                    for (d, (tickets, counts)) in states {
                        let first = reached;
                        reached += u128::from(row_weight) * tickets;
                        while let Some(ticket) = drawn.next_if(|&ticket| numbers[ticket] < reached) {
                            let offset = numbers[ticket] - first;
                            let state = State { window: index, sets: [a, b.index.into(), d.index.into()] };
                            self.report(
                                ticket,
                                state,
                                [offset % counts[0], offset / counts[0] % counts[1]],
                                poll,
                            )?;
                        }
                    }
                }
                reached = after;
            }
        }
        Ok(reached)
    }
}

impl Redeemer<'_> {
    /// Reports the solution that has these pairs of a state's.
    fn report(&self, ticket: usize, state: State, pairs: [u128; 2], poll: Poll<'_>) -> Result<()> {
        let mut rows = [0; MAX_SIZE as usize];
        for (colour, index) in pairs.into_iter().enumerate() {
            state.place(self.strip, colour, index, &mut rows, poll)?;
        }
        (self.tickets.found)(ticket, &rows[..self.strip.grid.size as usize]);
        Ok(())
    }
}
