//! What holds without a device. `tests/gpu` has the rest.

use super::Fault;
use super::bound::Bound;
use super::pass::MOST_QUEENS;
use super::schedule::{Schedule, Step, Units};
use super::shape::{Memory, Shape};
use crate::Options;
use crate::Plan;
use crate::plan::grid::{Grid, Taken};
use crate::plan::term::{Symmetry, Term};
use crate::runtime::Watch;

/// The default memory limit, with a card of 8 GB that allows buffers of a quarter of that.
const SMALL_CARD: Memory = Memory { host: 7 << 27, device: 6_000_000_000, largest_buffer: 2_000_000_000 };

#[test]
fn every_term_fits_a_record_and_a_small_card() {
    for size in 0..=Plan::MAX_SIZE {
        let plan = Plan::new(size).unwrap();
        for term in &plan.terms {
            assert!(term.queens.iter().all(|[streamed, _]| *streamed <= MOST_QUEENS), "n = {size}");
            assert!(term.columns.iter().all(|sets| sets.len() < 1 << 14), "n = {size}");
            Shape::new(&plan.grid, term, SMALL_CARD, 1.25).unwrap();
        }
    }
}

#[test]
fn the_bound_rules_out_empty_states_only() {
    let (watch, mut ruled_out) = (Watch::new(&Options::new()), 0);
    for size in 1..=11 {
        let grid = Grid::plain(size);
        for term in Term::all(&grid, Symmetry::None) {
            let bound = Bound::new(&grid, &term);
            let rows = term.even_rows.iter().flat_map(|&a| term.odd_rows.iter().map(move |&c| [a, c]));
            for [a, c] in rows {
                let columns =
                    term.columns[0].iter().flat_map(|&b| term.columns[1].iter().map(move |&d| [b, d]));
                for sets in columns
                    .filter(|&[b, d]| bound.moment(b, 0) + bound.moment(d, 1) < bound.columns_need(a, c))
                {
                    let placements = |colour: usize| {
                        let quarters = [(a, 0), (c, 1)].map(|(rows, parity)| {
                            let across = parity ^ colour;
                            (
                                rows.of_colour(colour, grid.rows[parity]),
                                sets[across].of_colour(colour, grid.columns[across]),
                            )
                        });
                        grid.count_pairs(quarters, Taken::default(), watch.worker()).unwrap()
                    };
                    assert_eq!(placements(0) * placements(1), 0, "n = {size}: {a:?} {c:?} {sets:?}");
                    ruled_out += 1;
                }
            }
        }
    }
    assert!(ruled_out > 1000, "{ruled_out}");
}

#[test]
fn two_devices_of_different_sizes_finish_each_unit_once() {
    let (plan, watch) = (Plan::new(19).unwrap(), Watch::new(&Options::new()));
    let numbers: Vec<u64> = (0..plan.units()).filter(|number| number % 7 != 0).collect();
    let units = Units::new(&plan, &numbers).unwrap();
    let tiny = Memory { host: 4 << 20, device: 4 << 20, largest_buffer: 1 << 20 };
    let mut schedules = [SMALL_CARD, tiny].map(|memory| Some(Schedule::new(&units, memory, 1.25)));
    let mut finished = [Vec::new(), Vec::new()];
    while schedules.iter().any(Option::is_some) {
        let device = usize::from(
            schedules[0].is_none() || schedules[1].is_some() && finished[1].len() < finished[0].len(),
        );
        match schedules[device].as_mut().and_then(|schedule| schedule.next(watch.worker()).unwrap()) {
            Some(Step::Finish(places)) => finished[device].extend(places),
            Some(_) => {}
            None => schedules[device] = None,
        }
    }
    assert!(finished.iter().all(|places| places.len() > 50));
    let mut all = finished.concat();
    all.sort_unstable();
    assert!(all.into_iter().eq(0..numbers.len()));
}

#[test]
fn placements_beyond_their_room_are_refused() {
    let (plan, watch) = (Plan::new(16).unwrap(), Watch::new(&Options::new()));
    let numbers: Vec<u64> = (0..plan.units()).collect();
    let first_stream = |margin| {
        let units = Units::new(&plan, &numbers).unwrap();
        let step = Schedule::new(&units, SMALL_CARD, margin).next(watch.worker()).unwrap();
        let Some(Step::Begin(pass)) = step else { panic!("a pass comes first") };
        pass.stream(0, 0, watch.worker()).map(|stream| (stream.words.len(), pass.sets[0].1[0]))
    };
    assert!(matches!(first_stream(1.25), Ok((records, room)) if records < room && room < 3 * records));
    assert!(matches!(first_stream(0.3), Err(Fault::Outgrown)));
}
