//! Compares the second join with the count.

use super::recount::Recount;
use super::sum::{self, Budget};
use crate::campaign::Strips;
use crate::runtime::Watch;
use crate::split::{Requests, cpu};
use crate::{Options, Plan};

struct BothJoins {
    plan: Plan,
    recount: Recount,
}

impl BothJoins {
    fn new(size: u32, version: u32) -> Self {
        Self {
            plan: Plan::with_version(size, version).unwrap(),
            recount: Recount::new(size, version).unwrap(),
        }
    }

    /// The subtotal, which they must agree on.
    fn agreed(&self, unit: u64) -> u128 {
        let options = Options::new();
        let first = self.plan.count(unit..unit + 1, &options).unwrap();
        let second = Watch::run(&options, |poll| self.recount.subtotal(unit, &options, poll)).unwrap();
        assert_eq!(first, second, "n = {}, plan {}, unit {unit}", self.plan.size(), self.plan.version());
        first
    }

    /// Compares the cheapest of `units`, until one has solutions. Those of a few states test too little.
    fn compare_cheapest(&self, units: impl Iterator<Item = u64>) {
        let states = |&unit: &u64| self.plan.extent(unit).iter().product::<usize>();
        // A lopsided term has long lists of placements, and few solutions.
        let is_level = |&unit: &u64| {
            let [black, white] = self.plan.queens(unit).map(|[one, other]| one + other);
            black.abs_diff(white) <= 4
        };
        let mut units: Vec<u64> = units.filter(is_level).filter(|unit| states(unit) >= 50).collect();
        fastrand::Rng::with_seed(3).shuffle(&mut units);
        units.sort_by_cached_key(states);
        assert!(units.iter().take(8).any(|&unit| self.agreed(unit) > 0), "n = {}", self.plan.size());
    }

    /// The sum over a few random sets A, B and D of a unit, which they must agree on.
    fn agreed_on_part(&self, unit: u64, random: &mut fastrand::Rng) -> u128 {
        let (options, mut sets) = (Options::new(), self.recount.unit(unit).unwrap().unwrap());
        let strip = self.plan.whole_strip(&[unit]).unwrap();
        // Both list the sets A alike, and the column sets in different orders.
        let a = random.choose_multiple(0..sets.a.len(), 2);
        sets.a = a.iter().map(|&set| sets.a[set]).collect();
        let [b, d] = [(&mut sets.b, 0), (&mut sets.d, 1)].map(|(sets, parity)| {
            *sets = random.choose_multiple(sets.iter().copied(), 5);
            let lines = |word: u32| (0..16).map(|bit| (word >> bit & 1) << (2 * bit + parity)).sum::<u32>();
            let place =
                |wanted| strip.columns[parity].iter().position(|set| lines(set[0]) == wanted).unwrap();
            sets.iter().map(|set| place(set.lines)).collect::<Vec<_>>()
        });
        let second = Watch::run(&options, |poll| sum::of_unit(&sets, Budget::new(&options)?, poll)).unwrap();
        let units = [unit];
        let strips = Watch::run(&options, |poll| Strips::new(&self.plan, &units, &options, poll)).unwrap();
        let requests = Requests {
            grid: self.plan.grid(),
            outlines: &strips.outlines,
            strip: &|_| strip.part([&a, &b, &d])?.without_empty_sets(),
            done: &|_, first, _, _| {
                assert_eq!(first, [second], "n = {}, unit {unit}", self.plan.size());
                Ok(())
            },
        };
        Watch::run(&options, |poll| cpu::count(requests, &options, poll)).unwrap();
        second
    }

    fn random_units(&self, count: usize) -> impl Iterator<Item = u64> {
        let mut random = fastrand::Rng::with_seed(self.plan.size().into());
        (0..count).map(move |_| random.u64(..self.plan.units()))
    }

    /// The last units of each term. In plan 2 they have the lowest classes, and so the fewest states.
    fn last_units(&self) -> impl Iterator<Item = u64> {
        let all = self.plan.units();
        (0..all)
            .filter(move |&unit| unit + 32 >= all || self.plan.queens(unit) != self.plan.queens(unit + 32))
    }
}

#[test]
fn both_joins_find_as_many_units_for_every_n() {
    for version in [1, 2] {
        for size in 0..=Plan::MAX_SIZE {
            let both = BothJoins::new(size, version);
            assert_eq!(both.recount.units(), both.plan.units(), "n = {size}, plan {version}");
        }
    }
}

#[test]
fn every_unit_of_a_small_board_agrees() {
    let totals = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184];
    for version in [1, 2] {
        for (size, total) in (0..).zip(totals) {
            let both = BothJoins::new(size, version);
            assert_eq!((0..both.plan.units()).map(|unit| both.agreed(unit)).sum::<u128>(), total);
        }
    }
}

#[test]
fn a_unit_is_the_same_in_tiny_tiles_and_with_lists_that_overflow() {
    let mut random = fastrand::Rng::with_seed(7);
    for size in [7, 12, 16, 17] {
        let both = BothJoins::new(size, 2);
        for unit in both.random_units(3) {
            let sets = both.recount.unit(unit).unwrap().unwrap();
            let states = sets.a.len() * sets.b.len() * sets.d.len();
            let budget = Budget { threads: 2, list_bytes: 0, tile_states: 1 + states / random.usize(1..40) };
            let cramped = Watch::run(&Options::new(), |poll| sum::of_unit(&sets, budget, poll));
            assert_eq!(cramped, Ok(both.agreed(unit)), "n = {size}, unit {unit}");
        }
    }
}

#[test]
fn random_units_of_middling_boards_agree() {
    for size in 16..=20 {
        let both = BothJoins::new(size, 2);
        let sum: u128 = both.random_units(3).map(|unit| both.agreed(unit)).sum();
        assert!(sum > 0, "n = {size}");
    }
}

/// Odd boards above 25 have no unit that takes less than seconds.
#[test]
fn cheap_units_of_large_boards_agree_in_plan_2() {
    for size in [21, 22, 23, 24, 25, 26, 28, 30, 32] {
        let both = BothJoins::new(size, 2);
        both.compare_cheapest(both.last_units());
    }
}

/// Whole ones take the second join up to hours.
#[test]
fn random_parts_of_random_units_agree_up_to_the_largest_board() {
    let mut random = fastrand::Rng::with_seed(32);
    for size in 26..=Plan::MAX_SIZE {
        let both = BothJoins::new(size, 2);
        let is_quick = |&unit: &u64| both.plan.queens(unit).as_flattened().iter().all(|&queens| queens <= 10);
        let sums: Vec<_> = both
            .random_units(100)
            .filter(is_quick)
            .take(8)
            .map(|unit| both.agreed_on_part(unit, &mut random))
            .collect();
        assert!(sums.iter().filter(|&&sum| sum > 0).count() >= 3, "n = {size}: {sums:?}");
    }
}

#[test]
fn cheap_units_of_large_boards_agree_in_plan_1() {
    for size in 23..=28 {
        let both = BothJoins::new(size, 1);
        both.compare_cheapest(both.random_units(10_000));
    }
}

#[test]
fn a_unit_whose_sets_a_are_one_chunk_of_several_agrees_on_an_even_board() {
    let both = BothJoins::new(22, 2);
    let is_cut = |&unit: &u64| matches!(both.plan.extent(unit), [a, b, _] if a < b);
    both.compare_cheapest((0..both.plan.units()).filter(is_cut));
}

#[test]
fn random_units_of_large_boards_have_as_many_sets_in_both_joins() {
    for size in 21..=Plan::MAX_SIZE {
        let both = BothJoins::new(size, 2);
        for unit in both.random_units(10) {
            let sets = both.recount.unit(unit).unwrap().unwrap();
            assert_eq!(
                [sets.a.len(), sets.b.len(), sets.d.len()],
                both.plan.extent(unit),
                "n = {size}, {unit}"
            );
        }
    }
}

#[test]
fn an_unknown_plan_or_unit_is_refused() {
    let message = Recount::new(8, 3).err().unwrap().to_string();
    assert!(message.contains("no plan 3"), "{message}");
    for version in [1, 2] {
        let (recount, options) = (Recount::new(8, version).unwrap(), Options::new());
        let past_the_end = Watch::run(&options, |poll| recount.subtotal(recount.units(), &options, poll));
        assert!(past_the_end.unwrap_err().to_string().contains("there is no unit"));
    }
}
