//! The colour split against backtracking, where a whole count would take too long or not reach a case.

use std::cell::Cell;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::budget::{Allowance, Budget};
use super::count::Count;
use super::crew::Crew;
use super::sums::Summer;
use crate::campaign::Strips;
use crate::plan::grid::{Grid, bits};
use crate::plan::{Plan, Strip, Window};
use crate::runtime::Watch;
use crate::split::frame::MAX_REACH;
use crate::split::kernel::Interleave;
use crate::split::state::Spot;
use crate::split::tile::Width;
use crate::testing::{boards, table, usable_kernels};
use crate::{Board, Error, JoinKind, Kernel, Method, Options};

const EVEN: u32 = 0x5555_5555;
const JOINS: [JoinKind; 2] = [JoinKind::Lists, JoinKind::Tables];
const ROOMY: Allowance = Allowance {
    tiles: 1e9,
    threads: 1,
    lists: 2e7,
    counters: 2e6,
    stream: 2e7,
    layers: 400,
    join: JoinKind::Auto,
    kernel: Kernel::Avx2,
    reach: None,
};

/// The placements on one colour's squares that take exactly these rows and columns.
fn backtrack(colour: u32, rows: u32, columns: u32, sums: u64, differences: u64) -> u128 {
    let Some(row) = bits(rows).next() else { return 1 };
    let open = columns & EVEN << ((row + colour) % 2) & !((sums >> row | differences >> (31 - row)) as u32);
    let place = |column: u32| {
        let (sum, difference) = (1 << (row + column), 1 << (column + 31 - row));
        backtrack(colour, rows ^ 1 << row, columns ^ 1 << column, sums | sum, differences | difference)
    };
    bits(open).map(place).sum()
}

fn word(lines: u32, parity: usize) -> u32 {
    bits(lines >> parity & EVEN).map(|line| 1 << (line / 2)).sum()
}

/// The states whose black queens take `rows` and any even and odd part of `columns`, and whose white queens
/// take the other free lines, or none.
fn strip_of<'a>(grid: &'a Grid, rows: &[u32], columns: &[u32], with_white: bool) -> Strip<'a> {
    let colouring = |lines: u32, parity: usize| {
        [word(lines, parity), if with_white { word(lines, parity) ^ grid.rows[parity] } else { 0 }]
    };
    let columns = [0, 1].map(|parity| {
        let mut sets: Vec<_> = columns.iter().map(|&lines| colouring(lines, parity)).collect();
        sets.sort_unstable();
        sets.dedup();
        sets
    });
    let window = |&rows: &u32| Window {
        odd_rows: colouring(rows, 1),
        even_rows: vec![(colouring(rows, 0), 1)],
        factors: columns.each_ref().map(|sets| vec![[1, 0]; sets.len()]),
    };
    let queens = [0, 1].map(|colour| [0, 1].map(|parity| colouring(rows[0], parity)[colour].count_ones()));
    Strip { grid, queens, windows: rows.iter().map(window).collect(), columns }
}

/// The same lines for the other colour.
fn in_white(mut strip: Strip<'_>) -> Strip<'_> {
    let window = &mut strip.windows[0];
    let rows = [&mut window.odd_rows, &mut window.even_rows[0].0];
    strip.columns.iter_mut().flatten().chain(rows).for_each(|colouring| colouring.reverse());
    strip.queens.reverse();
    strip
}

fn sums(strip: &Strip<'_>, width: Width, kernel: Kernel, allowance: Allowance) -> Vec<u128> {
    let mut summer = Summer::new(Crew::new(allowance.threads, kernel.instructions().unwrap(), allowance));
    summer.sums(strip.clone(), width, Watch::new(&Options::new()).caller(), &|_| ()).unwrap()
}

/// From bytes, which large counts outgrow, with both joins and every kernel, and in little room too.
fn assert_sum(strip: &Strip<'_>, expected: u128) {
    for (kernel, turn) in usable_kernels().into_iter().zip(0..) {
        for join in JOINS {
            let allowance =
                Allowance { join, layers: [400, 7][turn % 2], lists: [2e7, 1e5][turn % 2], ..ROOMY };
            assert_eq!(
                sums(strip, Width::Byte, kernel, allowance),
                [expected],
                "{kernel:?}, {allowance:?}: {strip:?}"
            );
        }
    }
}

#[test]
fn the_largest_known_states_in_either_colour() {
    for line in table("large_states.tsv") {
        let [rows, columns] = [1, 2].map(|field| u32::from_str_radix(&line[field][2..], 16).unwrap());
        let (grid, expected) = (Grid::plain(line[0].parse().unwrap()), line[3].parse().unwrap());
        assert_eq!(backtrack(0, rows, columns, 0, 0), expected);
        assert_sum(&strip_of(&grid, &[rows], &[columns], false), expected);

        // Mirrored columns make the same queens white.
        let mirrored = columns.reverse_bits() >> (32 - grid.size);
        assert_sum(&in_white(strip_of(&grid, &[rows], &[mirrored], false)), expected);
    }
}

#[test]
fn states_of_large_boards() {
    let (mut rng, mut both_past_a_byte) = (Rng::with_seed(28), false);
    for n in (23..=32).chain([28, 30]) {
        // Around a solution's state, counts are high.
        let queens =
            (0..).zip(boards::random_solution(&mut rng, n)).filter(|(column, row)| (column + row) % 2 == 0);
        let (rows, columns) = queens.fold((0, 0), |(rows, columns), (column, row): (u32, u32)| {
            (rows | 1 << row, columns | 1 << column)
        });
        let (grid, all) = (Grid::plain(n), u32::MAX >> (32 - n));
        let swaps = [EVEN, !EVEN].map(|parity| {
            let mut any_of = |lines: u32| 1 << rng.choice(bits(lines & parity).collect::<Vec<_>>()).unwrap();
            any_of(columns) | any_of(columns ^ all)
        });
        let (sets, mut expected) =
            ([0, swaps[0], swaps[1], swaps[0] | swaps[1]].map(|swap| columns ^ swap), 0);
        for columns in sets {
            let (black, white) =
                (backtrack(0, rows, columns, 0, 0), backtrack(1, all ^ rows, all ^ columns, 0, 0));
            both_past_a_byte |= black.min(white) > 255;
            expected += black * white;
        }
        assert!(expected > 0);
        assert_sum(&strip_of(&grid, &[rows], &sets, true), expected);
    }
    assert!(both_past_a_byte);
}

/// The even rows' quarter alone, whose count outgrows the list join's counters and two widths of plane.
#[test]
fn a_count_past_16_bits() {
    let (grid, lines) = (Grid::plain(32), EVEN & !0x0411_0440);
    let expected = backtrack(0, lines, lines, 0, 0);
    assert!(expected > 1 << 17, "{expected}");
    assert_sum(&strip_of(&grid, &[lines], &[lines], false), expected);
}

/// Queens in the four corners of the largest board are on diagonals as far apart as any can be.
#[test]
fn the_corners_of_the_largest_boards() {
    let mut rng = Rng::with_seed(32);
    for (n, colour) in [(31, 0), (31, 1), (32, 0), (32, 1)].repeat(3) {
        let [rows, columns] = [(); 2].map(|()| {
            let inner = [2, 3].map(|first| rng.choose_multiple((first..n - 2).step_by(2), 3));
            inner.concat().into_iter().chain([0, 1, n - 2, n - 1]).map(|line| 1 << line).sum()
        });
        let (grid, expected) = (Grid::plain(n), backtrack(colour, rows, columns, 0, 0));
        assert!(expected > 0);
        let strip = strip_of(&grid, &[rows], &[columns], false);
        assert_sum(&if colour == 0 { strip } else { in_white(strip) }, expected);
    }
}

#[test]
fn the_most_products_of_the_largest_counts_fit_their_sums() {
    fn sum<T: Count>(count: &[u8]) -> u128 {
        let bytes: Vec<_> = count.iter().flat_map(|&byte| [[byte; _]; Interleave::STEP]).collect();
        T::dot(&vec![[0, 0]; 1 << 16], &bytes, &bytes)[5].into()
    }
    assert_eq!(sum::<u8>(&[255]), (255 * 255) << 16);
    assert_eq!(sum::<u16>(&[255; 2]), (65_535 * 65_535) << 16);
    assert_eq!(sum::<u64>(&((1u64 << 50) + 3).to_ne_bytes()), ((1u128 << 50) + 3).pow(2) << 16);
}

#[test]
fn sums_do_not_depend_on_tiles_joins_widths_threads_or_neighbours() {
    let (mut rng, kernels, mut nonzero) = (Rng::with_seed(17), usable_kernels(), 0);
    for (n, version) in [5, 12, 15, 16, 17, 18, 20, 21, 23, 24, 26]
        .into_iter()
        .flat_map(|n| [(n, 1), (n, 2)])
        .chain((27..=32).map(|n| (n, 2)))
    {
        let plan = Plan::with_version(n, version).unwrap();
        let units: Vec<u64> = (0..plan.units()).collect();
        let is_quick = |units: &&[u64]| {
            plan.queens(units[0]).as_flattened().iter().all(|&queens| queens <= 7.max(n.div_ceil(4)))
        };
        let strips: Vec<&[u64]> = plan.strips(&units).filter(is_quick).collect();
        for units in rng.choose_multiple(strips, if n <= 26 { 4 } else { 1 }) {
            // Runs of sets keep shapes that are shifts of one another.
            let whole = plan.strip(&units[..units.len().min(if n <= 26 { 5 } else { 2 })]).unwrap();
            let most = [[24, 50, 70], [3, 16, 80], [2, 3, 4]][usize::from(n > 18) + usize::from(n > 26)];
            let [a, b, d]: [Vec<usize>; 3] = std::array::from_fn(|list| {
                let (sets, most) = (whole.extent()[list], most[list]);
                (rng.usize(..=sets.saturating_sub(most))..sets).take(most).collect()
            });
            let strip = whole.part([&a, &b, &d]).unwrap();
            let alone = |window: &Window| Strip { windows: vec![window.clone()], ..strip.clone() };
            let plain = Allowance { join: JoinKind::Tables, ..ROOMY };
            let expected: Vec<u128> = strip
                .windows
                .iter()
                .map(|window| sums(&alone(window), Width::Short, kernels[0], plain)[0])
                .collect();
            nonzero += u32::from(expected.iter().any(|&sum| sum > 0));

            let allowance = Allowance {
                counters: rng.choice([2e3, 5e4, 2e6]).unwrap(),
                tiles: rng.choice([3e5, 1e9, 1e9]).unwrap(),
                threads: rng.usize(1..4),
                stream: rng.choice([1e5, 2e7]).unwrap(),
                lists: rng.choice([2e4, 3e5, 2e7]).unwrap(),
                layers: rng.choice([if n <= 18 { 2 } else { 20 }, 400]).unwrap(),
                join: JOINS[usize::from(rng.u8(..3) == 0)],
                reach: Some(rng.u32(..=MAX_REACH as u32)),
                ..ROOMY
            };
            let (width, kernel) = (
                rng.choice([Width::Byte, Width::Short, Width::Long]).unwrap(),
                *rng.choice(&kernels).unwrap(),
            );
            assert_eq!(
                sums(&strip, width, kernel, allowance),
                expected,
                "n = {n}, plan {version}, {units:?}, {width:?}, {kernel:?}, {allowance:?}"
            );
        }
    }
    assert!(nonzero > 40, "{nonzero}");
}

/// A count takes the longest reach only on boards that are too large to test whole.
#[test]
fn totals_with_every_reach() {
    let kernels = usable_kernels();
    for n in 4..=15 {
        let expected =
            crate::count(&Board::new(n).unwrap(), &Options::new().method(Method::Recursive)).unwrap();
        for (reach, version) in (0..=MAX_REACH as u32).flat_map(|reach| [(reach, 1), (reach, 2)]) {
            let plan = Plan::with_version(n, version).unwrap();
            let units: Vec<u64> = (0..plan.units()).collect();
            let allowance =
                Allowance { reach: Some(reach), join: JOINS[(n + reach + version) as usize % 2], ..ROOMY };
            let kernel = kernels[(n + reach) as usize % kernels.len()];
            let of_strip = |units| sums(&plan.strip(units).unwrap(), Width::Byte, kernel, allowance);
            let total: u128 = plan.strips(&units).flat_map(of_strip).sum();
            assert_eq!(total, expected, "n = {n}, plan {version}, {allowance:?}");
        }
    }
}

thread_local! {
    /// The colour whose joins miscount on this thread.
    static FAULTY_COLOUR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Plants a fault in the planes that a join has just filled, if a test has asked for one.
pub(super) fn spoil<T: Count>(colour: usize, counts: &mut [T]) {
    if FAULTY_COLOUR.get() == Some(colour) {
        counts.iter_mut().for_each(|count| *count = count.wrapping_add(T::from(1)));
    }
}

#[test]
fn a_planted_fault_in_either_colour_of_either_join_is_found_by_backtracking() {
    let plan = Plan::with_version(20, 2).unwrap();
    let strip = plan.strip(&[0]).unwrap();
    for (join, colour) in JOINS.into_iter().flat_map(|join| [(join, 0), (join, 1)]) {
        FAULTY_COLOUR.set(Some(colour));
        let mut summer =
            Summer::new(Crew::new(1, Kernel::chosen().instructions().unwrap(), Allowance { join, ..ROOMY }));
        let sums = summer.sums(strip.clone(), Width::Byte, Watch::new(&Options::new()).caller(), &|_| ());
        FAULTY_COLOUR.set(None);
        assert!(
            matches!(&sums, Err(Error::Internal(cause)) if cause.contains("where backtracking finds")),
            "{join:?}, colour {colour}: {sums:?}"
        );
    }
}

#[test]
fn strips_of_large_boards_have_time_for_checks_of_both_colours() {
    let mut rng = Rng::with_seed(23);
    for n in [24, 27, 28, 30] {
        let plan = Plan::with_version(n, 2).unwrap();
        for unit in std::iter::repeat_with(|| rng.u64(..plan.units())).take(5) {
            let (strip, nanos) = (plan.strip(&[unit]).unwrap(), crate::campaign::cost(&plan, unit));
            let spots = Spot::some_of(&strip, nanos, Watch::new(&Options::new()).caller()).unwrap();
            let is_checked = |colour| spots.iter().any(|spot| spot.colour == colour);
            assert!(is_checked(0) && is_checked(1), "n = {n}, unit {unit}: {spots:?}");
        }
    }
}

fn budget(n: u32, options: &Options) -> Budget {
    let plan = Plan::with_version(n, 2).unwrap();
    let units: Vec<u64> = (0..plan.units()).collect();
    let strips = Watch::run(options, |poll| Strips::new(&plan, &units, options, poll)).unwrap();
    Budget::new(plan.grid(), &strips.outlines, options).unwrap()
}

#[test]
fn many_threads_share_a_large_strip_and_take_small_ones_apart() {
    let options = Options::new().threads(64);
    assert!(matches!(budget(28, &options), Budget { threads: 64, crews: 1, .. }));
    assert!(matches!(budget(20, &options), Budget { threads: 64, crews: 2.., .. }));
    assert!(matches!(budget(32, &options), Budget { threads: 64, crews: 1, .. }));
}

#[test]
fn a_tight_memory_limit_takes_fewer_threads() {
    let threads = |limit| budget(24, &Options::new().threads(1000).memory_limit(limit)).threads;
    assert_eq!([64 << 20, 1 << 30, 8 << 30].map(threads), [16, 268, 1000]);
}

/// A chunk as `tests/data/published_chunks.tsv` defines it.
fn published_chunk(n: u32, chunk: u32, join: JoinKind) -> u128 {
    let (grid, all) = (Grid::plain(n), u32::MAX >> (32 - n));
    let mirror = |lines: u32| lines.reverse_bits() >> (32 - n);
    let rank = |lines: u32| -> u64 {
        let odd = |lines: u32| u64::from(lines & !EVEN);
        if n % 2 == 1 {
            return [lines, mirror(lines)]
                .map(|lines| (odd(lines) << n) + u64::from(lines & EVEN))
                .into_iter()
                .min()
                .unwrap();
        }
        let [u, v] = [lines, mirror(lines)].map(|lines| odd(lines).min(odd(lines ^ all)));
        (u.min(v) << n) + u.max(v)
    };
    let spread = |word: u32, parity: u32| bits(word).map(|line| 1 << (2 * line + parity)).sum::<u32>();
    let mut total = 0;
    for rows in chunk << (n - 12)..(chunk + 1) << (n - 12) {
        let mut orbit = vec![rows, mirror(rows)];
        orbit.extend([rows ^ all, mirror(rows) ^ all].into_iter().filter(|_| n.is_multiple_of(2)));
        orbit.sort_unstable();
        orbit.dedup();
        let queens = [EVEN, !EVEN].map(|parity| (rows & parity).count_ones());
        if orbit[0] != rows || queens[0] != queens[1] + n % 2 {
            continue;
        }
        let sets = |parity: usize| {
            let words = (0..=grid.columns[parity]).filter(move |word| word.count_ones() == queens[parity]);
            words.map(move |word| spread(word, parity as u32))
        };
        let mut strip = strip_of(
            &grid,
            &[rows],
            &sets(0)
                .zip(sets(1).cycle())
                .chain(sets(0).cycle().zip(sets(1)))
                .map(|(b, d)| b | d)
                .collect::<Vec<_>>(),
            true,
        );

        // A window for each kind of set B: those that compare alike with both halves of the rows' rank.
        let halves = [rank(rows) >> n, rank(rows) & u64::from(all)];
        let kind = |set: &[u32; 2]| {
            let b = spread(set[0], 0);
            let parts = if n % 2 == 1 { [b, mirror(b)] } else { [mirror(b).min(mirror(b ^ all) & !EVEN); 2] };
            parts.map(|part| halves.map(|half| u64::from(part).cmp(&half)))
        };
        let kinds: BTreeMap<_, _> = strip.columns[0].iter().map(|b| (kind(b), spread(b[0], 0))).collect();
        let window = |(own_kind, b)| {
            let weight = |d: &[u32; 2]| (rank(b | spread(d[0], 1)).cmp(&rank(rows)) as i8 + 1) as u8;
            let b = strip.columns[0].iter().map(|b| [u8::from(kind(b) == own_kind), 0]).collect();
            Window {
                factors: [b, strip.columns[1].iter().map(|d| [weight(d), 0]).collect()],
                ..strip.windows[0].clone()
            }
        };
        strip.windows = kinds.into_iter().map(window).collect();
        let sums = sums(
            &strip.without_empty_sets().unwrap(),
            Width::Short,
            Kernel::chosen(),
            Allowance { threads: 2, join, ..ROOMY },
        );
        total += orbit.len() as u128 * sums.iter().sum::<u128>();
    }
    total
}

fn assert_published(wanted: &[(u32, u32)]) {
    let published = table("published_chunks.tsv");
    for &(n, chunk) in wanted {
        let line = published.iter().find(|line| line[..2] == [n.to_string(), chunk.to_string()]).unwrap();
        for join in JOINS {
            assert_eq!(
                published_chunk(n, chunk, join).to_string(),
                line[2],
                "n = {n}, chunk {chunk}, {join:?}"
            );
        }
    }
}

#[test]
fn sums_that_another_project_published() {
    assert_published(&[(25, 4086), (25, 4088), (27, 4087)]);
}

#[test]
#[ignore = "too slow for every run: `.ci/run large` runs it"]
fn larger_sums_that_another_project_published() {
    assert_published(&[(25, 4076), (27, 4086), (27, 4088), (28, 2045), (28, 2047)]);
}
