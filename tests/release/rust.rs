//! A client of every path, signature, field, variant and trait that the rustdoc of release 0.1.0 shows. Most of
//! the test is that it compiles.
#![allow(clippy::type_complexity, reason = "the signatures are spelled out")]

use std::collections::TryReserveError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::iter::FusedIterator;
use std::ops::{ControlFlow, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use nqueens::long::{self, Estimate, JournalState, Ledger, Rerun, Shard, Source, Survey};
use nqueens::text::{self, Form, Format, Notation, Placement, Reader, Writer};
use nqueens::{
    Backend, Board, Cancel, Cursor, Device, DeviceKind, Diagonal, Error, Fundamental, Kernel, Listing,
    Method, Options, Plan, Result, SolutionIter, Square, SquareCounts, Stop, Symmetric, Violation,
};

macro_rules! implement {
    ([$($type:ty),*]: $($bounds:tt)*) => {{
        fn require<T: $($bounds)*>() {}
        $(require::<$type>();)*
    }};
}

const _TRAITS: fn() = || {
    implement!([
        Backend, Board, Cancel, Device, DeviceKind, Diagonal, Error, Fundamental, Kernel, Listing, Method, Plan,
        Square, Stop, Violation, Estimate, JournalState, Ledger, Rerun, Shard, Source, Format, Notation, Placement,
        Form, SquareCounts, Survey, Symmetric
    ]: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
    implement!([Options]: Debug + Send + Sync + Unpin + 'static);
    implement!([Cursor, SolutionIter]: Debug + Send + Sync + Unpin + 'static);
    implement!([Writer<Vec<u8>>]: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);

    implement!([
        Backend, DeviceKind, Diagonal, Fundamental, Kernel, Listing, Method, Square, Stop, Violation, Shard, Format,
        Notation, Form, Symmetric
    ]: Copy + Eq);
    implement!([Board, Device, Error, JournalState, Rerun, Source, SquareCounts]: Clone + Eq);
    implement!([Estimate, Survey]: Clone + PartialEq);
    implement!([Cancel, Options, Placement]: Clone);
    implement!([Diagonal, Square, Source]: Ord + Hash);
    implement!([Shard]: Hash);
    implement!([Backend, Cancel, Listing, Method, Options, JournalState, Format, Notation, Reader]: Default);
    implement!([Diagonal, Square, Violation, Shard, Source, Form]: Display);
    implement!([Backend, Kernel, Method, Shard, Form]: FromStr<Err = Error>);
    implement!([Error]: std::error::Error + From<TryReserveError>);
    implement!([SolutionIter]: FusedIterator<Item = Result<Vec<u32>>>);
    implement!([Cursor]: IntoIterator<IntoIter = SolutionIter>);
};

const _CONSTANTS: (&str, [u32; 6], [u64; 2], usize, Shard, &[Backend], &[Kernel], &[Method], &[Form]) = (
    nqueens::VERSION,
    [
        Board::MAX_SIZE,
        Plan::VERSION,
        Plan::MAX_SIZE,
        long::FORMAT,
        text::MAX_GRID_SIZE,
        text::MAX_HEAT_MAP_SIZE,
    ],
    [Options::DEFAULT_MEMORY_LIMIT, text::MAX_BYTES],
    text::MAX_SVG_PIECES,
    Shard::WHOLE,
    Backend::ALL,
    Kernel::ALL,
    Method::ALL,
    Form::ALL,
);

const _FUNCTIONS: () = {
    let _: fn(&Board, &[u32]) -> Result<Option<Violation>> = nqueens::check;
    let _: fn(&Board, &Options) -> std::result::Result<u128, Error> = nqueens::count;
    let _: fn(&Board, &Options) -> Result<Fundamental, Error> = nqueens::count_fundamental;
    let _: fn(&Board, &Options) -> Result<Symmetric> = nqueens::count_symmetric;
    let _: fn(&Board, &Options) -> Result<SquareCounts> = nqueens::count_per_square;
    let _: fn(&Board, Listing, &Options) -> Result<SolutionIter> = nqueens::solutions;
    let _: fn(&Board, &[u32], &Options) -> Result<u128> = nqueens::position;
    let _: fn(&Board, &Options) -> Result<Option<Vec<u32>>> = nqueens::find;
    let _: fn(&Board, u64, &Options) -> Result<Option<Vec<u32>>> = nqueens::find_seeded;
    let _: fn() -> usize = nqueens::default_threads;
    let _: fn() -> Result<Vec<Device>> = nqueens::devices;

    let _: fn(u32) -> Result<Board> = Board::new;
    let _: [fn(&mut Board, u32, u32) -> Result<()>; 2] = [Board::add_queen, Board::block];
    let _: fn(&mut Board, Diagonal) -> Result<()> = Board::exclude;
    let _: fn(&Board) -> u32 = Board::size;
    let _: [fn(&Board) -> &[Square]; 2] = [Board::queens, Board::blocked];
    let _: fn(&Board) -> &[Diagonal] = Board::excluded;
    let _: fn(&Board) -> bool = Board::is_plain;

    let _: fn() -> Cancel = Cancel::new;
    let _: [fn(&Cancel); 2] = [Cancel::trigger, Cancel::reset];
    let _: fn(&Cancel) -> bool = Cancel::is_triggered;

    let _: fn(&Board, Listing, &Options) -> Result<Cursor> = Cursor::new;
    let _: fn(&Board, Listing, u128, &Options) -> Result<Cursor> = Cursor::starting_at;
    let _: fn(&Cursor) -> usize = Cursor::size;
    let _: fn(&mut Cursor, &mut [u32]) -> Result<usize> = Cursor::fill;

    let _: fn(&SquareCounts) -> u32 = SquareCounts::size;
    let _: fn(&SquareCounts) -> u128 = SquareCounts::total;
    let _: fn(&SquareCounts, u32, u32) -> u128 = SquareCounts::get;
    let _: fn(&SquareCounts) -> Result<Vec<u128>> = SquareCounts::to_vec;

    let _: fn(Backend) -> &'static str = Backend::name;
    let _: fn(DeviceKind) -> &'static str = DeviceKind::name;
    let _: fn(Method) -> &'static str = Method::name;
    let _: fn(Kernel) -> &'static str = Kernel::name;
    let _: fn(Kernel) -> bool = Kernel::is_usable;
    let _: fn() -> Kernel = Kernel::chosen;

    let _: fn() -> Options = Options::new;
    let _: fn(Options, usize) -> Options = Options::threads;
    let _: fn(Options, Method) -> Options = Options::method;
    let _: fn(Options, Kernel) -> Options = Options::kernel;
    let _: fn(Options, Backend) -> Options = Options::backend;
    let _: [fn(Options, u32) -> Options; 2] = [Options::device, Options::plan];
    let _: fn(Options, u64) -> Options = Options::memory_limit;
    let _: fn(Options, Duration) -> Options = Options::time_limit;
    let _: fn(Options, Cancel) -> Options = Options::cancel;

    let _: fn(u32) -> Result<Plan> = Plan::new;
    let _: fn(u32, u32) -> Result<Plan> = Plan::with_version;
    let _: fn(u32, &Options) -> Result<Plan> = Plan::for_options;
    let _: fn(u32) -> u32 = Plan::fastest_version;
    let _: fn(&Plan, u64) -> u32 = Plan::divisor;
    let _: [fn(&Plan) -> u32; 2] = [Plan::size, Plan::version];
    let _: fn(&Plan) -> u64 = Plan::units;
    let _: fn(&Plan, Range<u64>, &Options) -> Result<u128> = Plan::count;
    let _: fn(&Plan, Shard, &Options) -> Result<u128> = Plan::count_shard;
    let _: fn(&Plan, Shard, &Options) -> Result<Vec<u64>> = Plan::shard_units;
    let _: fn(&Plan, &[u64], &Options) -> Result<String> = Plan::count_to_text;
    let _: fn(&Plan, &Options) -> Result<Estimate> = Plan::estimate;
    let _: fn(&Plan, u64, &Options) -> Result<u128> = Plan::recount;

    let _: fn(u32, u32) -> Result<Shard> = Shard::new;
    let _: [fn(Shard) -> u32; 2] = [Shard::index, Shard::count];

    let _: fn(&Ledger) -> &Plan = Ledger::plan;
    let _: fn(&Ledger) -> Option<u128> = Ledger::total;
    let _: [fn(&Ledger) -> u64; 2] = [Ledger::recorded, Ledger::seed];
    let _: fn(&Ledger, u64) -> Option<u128> = Ledger::subtotal;
    let _: fn(&Ledger) -> Vec<(&Source, u64)> = Ledger::sources;
    let _: fn(&Ledger, &Options) -> Result<Vec<Rerun>> = Ledger::reruns;
    let _: fn(&Ledger, &Options) -> Result<Survey> = Ledger::survey;
    let _: fn(&Ledger) -> u128 = Ledger::recorded_sum;
    let _: fn(Vec<Ledger>) -> Result<Ledger> = Ledger::only;
    let _: fn(&[Ledger], &Options) -> Result<Option<u128>> = Ledger::merge;
    let _: fn(&[Ledger], &Options) -> Result<Option<Fundamental>> = Ledger::merge_fundamental;

    let _: fn(u32, &[u128], Notation) -> Result<String> = text::heat_map;
    let _: fn(&Board, &[Square]) -> Result<String> = text::grid;
    let _: fn(&Board, Notation) -> Result<Result<Vec<u32>, String>> = text::rows_of_queens;
    let _: fn(Form) -> &'static str = Form::name;
    let _: [fn(Notation, bool) -> Notation; 2] = [Notation::one_based, Notation::per_row];
    let _: fn(Notation) -> u32 = Notation::first;
    let _: fn(Notation, Violation) -> String = Notation::describe;
    let _: fn(Notation, i64, i64, u32) -> Option<Square> = Notation::square;
};

// Generic functions get arguments that meet the released bounds and no others.

fn _list(board: &Board, options: &Options, mut visit: impl FnMut(&[u32]) -> ControlFlow<()>) -> Result<()> {
    nqueens::list_from(board, Listing::All, 0_u128, options, &mut visit)?;
    nqueens::sample(board, 0_u64, 0_u64, options, &mut visit)?;
    nqueens::list(board, Listing::All, options, visit)
}

fn _options(
    report: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    tell: impl Fn(&str) + Send + Sync + 'static,
    path: impl Into<PathBuf>,
) -> Options {
    Options::new().progress(report).notices(tell).checkpoint(path)
}

fn _inspect(plan: &Plan, path: impl AsRef<Path>, options: &Options) -> Result<JournalState> {
    let _: u64 = plan.extend_journal(&path, "", options)?;
    plan.inspect_journal(path, options)
}

fn _audit(
    paths: &[impl AsRef<Path>],
    (units, seed, options): (usize, u64, &Options),
    eligible: impl Fn(&Source) -> bool,
    confirmed: impl FnMut(u64, u128),
) -> Result<()> {
    fn sendable<T>(_: impl Iterator<Item = T> + Send + Sync) {}
    let ledger: Ledger = Ledger::read(paths, options)?;
    let _: Vec<Ledger> = Ledger::read_by_plan(paths, options)?;
    let _: Vec<u64> = ledger.sample_by_subtotal(units, seed, &eligible)?;
    sendable::<&str>(ledger.notices());
    sendable::<Range<u64>>(ledger.missing());
    let sample: Vec<u64> = ledger.sample(units, seed, eligible)?;
    ledger.verify(&sample[..], options, confirmed)
}

fn _read(
    mut input: impl Read,
    rows: &[impl AsRef<str>],
    notice: &mut dyn FnMut(&str),
    mut visit: impl FnMut(Placement<'_>) -> Result<()>,
) -> Result<Board> {
    let reader = Reader::new().form(None::<Form>).form_option("--form").notation(Notation::default());
    reader.notices(notice).placements(&mut input, &mut visit)?;
    let _: Board = Reader::new().diagonals(None::<usize>).board(&mut input)?;
    let _: Board = text::read_rows(rows)?;
    text::read_solutions(&mut input, Notation::default(), visit)?;
    text::read_board(input, None::<usize>)
}

fn _write<W: Write>(
    board: &Board,
    solutions: &[impl AsRef<[u32]>],
    queens: &[impl AsRef<[Square]>],
) -> Result<String> {
    let _: fn(W, &Board, Format, Notation) -> Result<Writer<W>> = Writer::new;
    let _: fn(&Writer<W>, u64) -> Result<()> = Writer::require_room;
    let _: fn(&mut Writer<W>, &str, u128) = Writer::state;
    let _: fn(&mut Writer<W>, &[u32]) -> io::Result<()> = Writer::write;
    let _: fn(&mut Writer<W>) -> io::Result<()> = Writer::flush;
    let _: fn(Writer<W>, bool) -> io::Result<()> = Writer::finish;
    let _: String = text::svg_of_squares(board, queens)?;
    text::svg(board, solutions)
}

const _FIELDS: () = {
    let _: fn(u32, u32) -> Square = |row, column| Square { row, column };
    let _: fn(Fundamental) -> [u128; 4] = |it| [it.total, it.fundamental, it.half_turn, it.quarter_turn];
    let _: fn(Symmetric) -> [u128; 2] = |it| [it.half_turn, it.quarter_turn];
    let _: fn(Device) -> (u32, DeviceKind, [String; 3], u64, Option<String>) =
        |it| (it.index, it.kind, [it.name, it.platform, it.driver], it.memory, it.unusable);
    let _: fn(Estimate) -> ([Duration; 2], usize, Option<u64>, u64, bool) =
        |it| ([it.time, it.longest_unit], it.workers, it.memory, it.sampled_units, it.is_rough);
    let _: fn(Estimate) -> (Duration, [Duration; 2], Option<u64>, u32) =
        |it| (it.core_time, it.range, it.full_speed_memory, it.shards);
    let _: fn(Survey) -> (f64, [u64; 2], [Duration; 3]) =
        |it| (it.done, [it.repeated, it.untimed], [it.core_time, it.device_time, it.patience]);
    let _: fn(Survey) -> (Option<f64>, Option<Duration>, Vec<(Rerun, Option<Duration>)>) =
        |it| (it.rate, it.time_left, it.unfinished);
    let _: fn(JournalState) -> (u64, Option<String>) = |it| (it.recorded, it.torn);
    let _: fn(Rerun) -> (Shard, Option<PathBuf>, u64) = |it| (it.shard, it.journal, it.missing);
    let _: fn(Source) -> [String; 4] = |it| [it.host, it.device, it.build, it.target];
    let _: for<'a> fn(Placement<'a>) -> (u64, Result<&'a [u32], String>, Option<&'a Board>, Notation) =
        |it| (it.line, it.rows, it.board, it.notation);
};

const _VARIANTS_WITH_DATA: () = {
    // A match on it needs no catch-all arm, so it can gain no variant.
    let _: fn(Diagonal) -> i64 = |(Diagonal::Sum(value) | Diagonal::Difference(value))| value;

    let _: fn(usize) -> Violation = Violation::WrongLength;
    let _: [fn(Square) -> Violation; 3] = [Violation::OffBoard, Violation::MissingQueen, Violation::Blocked];
    let _: fn(Square, Square) -> Violation = Violation::SameRow;
    let _: fn(Square, Square, Diagonal) -> Violation = Violation::SameDiagonal;
    let _: fn(Square, Diagonal) -> Violation = Violation::Excluded;

    let _: fn(Stop) -> Error = Error::Stopped;
    let _: fn() -> Error = || Error::Overflow;
    let _: [fn(String) -> Error; 11] = [
        Error::InvalidArgument,
        Error::OffBoard,
        Error::TooLarge,
        Error::OutOfMemory,
        Error::Unsupported,
        Error::NoDevice,
        Error::Device,
        Error::Io,
        Error::Journal,
        Error::Mismatch,
        Error::Internal,
    ];
};

const _PLAIN_VARIANTS: () = {
    macro_rules! exist {
        ($($type:ident: $($variant:ident),*;)*) => {$($(let _ = $type::$variant;)*)*};
    }
    exist! {
        Backend: Cpu, Gpu;
        DeviceKind: Gpu, Cpu, Other;
        Form: Lines, Table, Pairs, Chess, Grid, Marks, Matrix, Flat, Fen, Csplib, Json, Svg;
        Format: Lines, Grid, Svg, Json, JsonSingle;
        Kernel: Avx512, Avx2, Neon, Portable;
        Listing: All, Fundamental;
        Method: Auto, Scan, Bitmask, Candidates, Recursive;
        Stop: Cancelled, TimeLimit;
    }
};

#[test]
fn defaults_stay_and_limits_do_not_shrink() {
    assert_eq!(<(_, _, _, _)>::default(), (Backend::Cpu, Format::Lines, Listing::All, Method::Auto));
    const { assert!(Board::MAX_SIZE >= 100_000_000 && Plan::MAX_SIZE >= 32) };
    const { assert!(text::MAX_BYTES >= 64 << 20 && text::MAX_GRID_SIZE >= 4096) };
    const { assert!(text::MAX_SVG_PIECES >= 1_000_000 && text::MAX_HEAT_MAP_SIZE >= 64) };
}
