//! What `count` would not send here: each search on any board, and the turns of larger ones.

use super::*;
use crate::Error;
use crate::backtrack::blocks;
use crate::backtrack::judge::Verdict;
use crate::backtrack::tree::Order;
use crate::runtime::Watch;
use crate::testing::traps;
use crate::{Method, classic};

const NO_JUDGE: Judge<'_> = &|_, _, _| Ok(Verdict::Undecided);

/// Total, fundamental, half-turn and quarter-turn counts, from n = 1.
fn published() -> impl Iterator<Item = (u32, Vec<u128>)> {
    let lines = include_str!("../../../tests/data/counts.tsv").lines().filter(|line| !line.starts_with('#'));
    (1..).zip(lines.map(|line| line.split('\t').skip(1).map(|field| field.parse().unwrap()).collect()))
}

fn blocked(rng: &mut fastrand::Rng, size: u32, squares: u32) -> Board {
    let mut board = Board::new(size).unwrap();
    (0..squares).for_each(|_| board.block(rng.u32(0..size), rng.u32(0..size)).unwrap());
    board
}

#[test]
fn plain_totals() {
    let (options, watch) = (Options::new().threads(3), Watch::new(&Options::new()));
    assert_eq!(count(&Board::new(0).unwrap(), &options, NO_JUDGE, watch.caller()), Ok(1));
    for (size, counts) in published().take(14) {
        assert_eq!(
            count(&Board::new(size).unwrap(), &options, NO_JUDGE, watch.caller()),
            Ok(counts[0]),
            "{size}"
        );
    }
}

#[test]
fn turns() {
    let watch = Watch::new(&Options::new());
    for (size, counts) in published().take(21) {
        let options = Options::new().threads([1, 2, 3, 200][size as usize % 4]);
        assert_eq!(count_turns(size, &options, watch.caller()), Ok((counts[2], counts[3])), "{size}");
    }
    assert!(matches!(count_turns(33, &Options::new(), watch.caller()), Err(Error::TooLarge(_))));
    let options = Options::new().time_limit(std::time::Duration::from_millis(20));
    for size in [30, 31, 32] {
        assert!(matches!(
            Watch::run(&options, |poll| count_turns(size, &options, poll)),
            Err(Error::Stopped(_))
        ));
    }
}

#[test]
fn each_search_counts_as_the_classic_does() {
    let (mut rng, watch) = (fastrand::Rng::with_seed(1), Watch::new(&Options::new()));
    let poll = watch.caller();
    for (size, squares) in [(5, 1), (9, 9), (13, 20), (16, 170), (17, 210), (21, 420)] {
        let board = blocked(&mut rng, size, squares);
        let expected = classic::count(&board, Method::Recursive, poll);
        let mut bitboard = Bitboard::of(&board, MAX_FREE_ROWS, OPERATION, poll).unwrap().unwrap();
        assert!(blocks::suits(&bitboard) && expected != Ok(0));
        // The block search runs from the left and from the right.
        for strategy in [Strategy::Tree(Order::Fewest), Strategy::Blocks, Strategy::Blocks] {
            bitboard.mirror();
            let bitboard = &bitboard;
            let kernels = Kernel::ALL.iter().filter_map(|kernel| kernel.instructions());
            for (kernel, threads) in kernels.flat_map(|kernel| [1, 3, 200].map(|threads| (kernel, threads))) {
                let search = Search {
                    bitboard,
                    strategy,
                    kernel,
                    options: &Options::new().threads(threads),
                    doubt: Doubt::new(NO_JUDGE),
                };
                assert_eq!(
                    search.count(bitboard.root.clone(), poll),
                    expected,
                    "{size} {strategy:?} {kernel:?}"
                );
            }
        }
    }
}

#[test]
fn the_block_search_starts_from_the_tighter_side() {
    let (options, watch) = (Options::new(), Watch::new(&Options::new()));
    for is_tight_on_the_right in [false, true] {
        let is_tight = |column: u32| if is_tight_on_the_right { column >= 10 } else { column < 4 };
        let board = traps::with_open(14, |row, column| !is_tight(column) || (row + 2 * column) % 3 == 0);
        let mut bitboard = Bitboard::of(&board, MAX_FREE_ROWS, OPERATION, watch.caller()).unwrap().unwrap();
        let strategy = Forecast::prepare(&mut bitboard, options.instructions().unwrap(), Kernel::Avx2);
        assert_eq!(strategy, Ok(Strategy::Blocks));
        assert!(is_tight(bitboard.columns[0]));
    }
}

#[test]
fn the_estimate_grows_with_the_search() {
    let (mut rng, watch) = (fastrand::Rng::with_seed(2), Watch::new(&Options::new()));
    let estimates = [(8, 2), (20, 500), (14, 2), (18, 2), (28, 2)].map(|(size, squares)| {
        estimate_nanos(&blocked(&mut rng, size, squares), &Options::new(), watch.caller()).unwrap()
    });
    assert!(estimates.is_sorted() && estimates[0] > 0.0, "{estimates:?}");
}

#[test]
fn a_prover_finds_out_whether_the_count_is_zero() {
    let (mut rng, watch, mut solvable) = (fastrand::Rng::with_seed(3), Watch::new(&Options::new()), 0);
    let (options, poll) = (Options::new(), watch.caller());
    for round in 0..300 {
        // Every third board is the same upside down, and has two searches.
        let size = rng.u32(1..=13);
        let mut board = blocked(&mut rng, size, size * size / 2);
        for square in board.blocked().to_vec().into_iter().filter(|_| round % 3 == 0) {
            board.block(size - 1 - square.row, square.column).unwrap();
        }
        let verdict =
            Prover::new(&board, &options, poll).unwrap().map(|mut prover| prover.run(u64::MAX, poll));
        let expected = classic::count(&board, Method::Recursive, poll) != Ok(0);
        assert_eq!(verdict == Some(Ok(Verdict::Solved)), expected, "{board:?}");
        solvable += u32::from(expected);
    }
    assert!((50..250).contains(&solvable), "{solvable}");
}
