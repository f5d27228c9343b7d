use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::ops::ControlFlow;

use clap::Args;
use nqueens::text::{Notation, json_object};
use nqueens::{Board, Diagonal, JoinKind, Listing, Method, Options, Result};
use serde_json::json;

use super::info::usable_kernels;
use crate::args;
use crate::failure::{Outcome, Status};
use crate::session::Session;

/// Compare every usable kernel with the reference methods
///
/// It counts by both joins, lists and finds on plain and restricted boards. With --backend gpu or
/// --device, it compares the devices' counts of plain boards instead.
#[derive(Args)]
pub struct Selftest {
    /// Test boards up to this size
    #[arg(long, value_name = "N", default_value = "13", value_parser = args::size)]
    up_to: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    Count,
    /// A small board would otherwise never meet the colour split.
    CountBy(JoinKind),
    FundamentalCount,
    Listing,
    FundamentalListing,
    Find,
}

/// A kernel or a back end under test.
struct Subject {
    name: &'static str,
    options: Options,
    comparisons: u32,
    mismatches: Vec<String>,
}

impl Selftest {
    pub fn run(&self, session: &Session) -> Outcome {
        let options = session.options().method(Method::Auto);
        let subject = |name, options| Subject { name, options, comparisons: 0, mismatches: Vec::new() };
        let on_gpu = session.flags.uses_gpu();
        let mut subjects = if on_gpu {
            vec![subject("gpu", options)]
        } else {
            let kernels = usable_kernels(session.flags.kernel)?.into_iter();
            kernels.map(|kernel| subject(kernel.name(), options.clone().kernel(kernel))).collect()
        };
        session.progress.begin("testing");
        for size in 0..=self.up_to {
            let mut cases = cases(size)?;
            cases.retain(|(board, operation)| !on_gpu || board.is_plain() && *operation == Operation::Count);
            for (index, (board, operation)) in cases.iter().enumerate() {
                let expected = operation
                    .expected(board, &session.stoppable().method(reference(session, size, index)))?;
                subjects.iter_mut().try_for_each(|subject| subject.compare(board, *operation, &expected))?;
                // Each size takes about five times as long as the one before.
                let share = 0.2f64.powi((self.up_to - size) as i32);
                session.progress.report(share * (0.2 + 0.8 * (index + 1) as f64 / cases.len() as f64));
            }
        }
        session.progress.end();
        report(session, &subjects)
    }
}

/// The method of `--method`, or else each in turn where that is quick.
fn reference(session: &Session, size: u32, index: usize) -> Method {
    let classic = &Method::ALL[1..];
    match session.flags.method {
        Some(method) if method != Method::Auto => method,
        _ if size <= 10 => classic[(size as usize + index) % classic.len()],
        _ => Method::Recursive,
    }
}

/// The plain board, and a board with each kind of restriction.
fn cases(size: u32) -> Result<Vec<(Board, Operation)>> {
    let mut boards = vec![Board::new(size)?; if size < 4 { 1 } else { 5 }];
    if let [_, given, blocked, excluded, mixed] = &mut boards[..] {
        given.add_queen(1, size / 2)?;
        for step in 0..size {
            blocked.block(step * step % size, (3 * step + 1) % size)?;
        }
        excluded.exclude(Diagonal::Sum(size.into()))?;
        excluded.exclude(Diagonal::Difference(-2))?;
        mixed.add_queen(size - 1, 1)?;
        mixed.block(0, size / 2)?;
        mixed.exclude(Diagonal::Difference(0))?;
    }
    let plain_only =
        [Operation::FundamentalCount, Operation::FundamentalListing].map(|kind| (boards[0].clone(), kind));
    let each = |board: &Board| {
        [
            Operation::Count,
            Operation::CountBy(JoinKind::Lists),
            Operation::CountBy(JoinKind::Tables),
            Operation::Listing,
            Operation::Find,
        ]
        .map(|kind| (board.clone(), kind))
    };
    Ok(boards.iter().flat_map(each).chain(plain_only).collect())
}

impl Operation {
    /// Its result, in a form on which all methods must agree.
    fn result(self, board: &Board, options: &Options) -> Result<String> {
        Ok(match self {
            Self::Count => nqueens::count(board, options)?.to_string(),
            Self::CountBy(join) => nqueens::count(board, &options.clone().join(join))?.to_string(),
            Self::FundamentalCount => {
                let counts = nqueens::count_fundamental(board, options)?;
                describe([counts.total, counts.fundamental, counts.half_turn, counts.quarter_turn])
            }
            Self::Listing => digest(board, Listing::All, options, |_| true)?,
            Self::FundamentalListing => digest(board, Listing::Fundamental, options, |_| true)?,
            Self::Find => match nqueens::find(board, options)? {
                Some(rows) => {
                    nqueens::check(board, &rows)?.map_or("a solution".into(), |why| why.to_string())
                }
                None => "no solution".into(),
            },
        })
    }

    /// The result to compare with. All methods share the library's code for symmetry, so what depends on
    /// that is worked out here, from the full listing.
    fn expected(self, board: &Board, reference: &Options) -> Result<String> {
        match self {
            Self::CountBy(_) => Self::Count.result(board, reference),
            Self::FundamentalCount => count_by_symmetry(board, reference).map(describe),
            Self::FundamentalListing => digest(board, Listing::All, reference, is_least_of_its_class),
            Self::Count | Self::Listing | Self::Find => self.result(board, reference),
        }
    }
}

fn digest(board: &Board, listing: Listing, options: &Options, keep: fn(&[u32]) -> bool) -> Result<String> {
    let (mut count, mut hasher) = (0u64, DefaultHasher::new());
    nqueens::list(board, listing, options, |rows| {
        if keep(rows) {
            count += 1;
            rows.hash(&mut hasher);
        }
        ControlFlow::Continue(())
    })?;
    Ok(format!("{count} solutions with hash {:016x}", hasher.finish()))
}

fn describe([total, fundamental, half_turn, quarter_turn]: [u128; 4]) -> String {
    format!(
        "{total} solutions ({fundamental} fundamental, {half_turn} half-turn, {quarter_turn} quarter-turn)"
    )
}

fn count_by_symmetry(board: &Board, options: &Options) -> Result<[u128; 4]> {
    let mut counts = [0; 4];
    nqueens::list(board, Listing::All, options, |rows| {
        let quarter = turned(rows);
        let kinds = [true, is_least_of_its_class(rows), turned(&quarter) == rows, quarter == rows];
        counts.iter_mut().zip(kinds).for_each(|(count, is_of_kind)| *count += u128::from(is_of_kind));
        ControlFlow::Continue(())
    })?;
    Ok(counts)
}

/// The solution after a quarter turn of the board.
fn turned(rows: &[u32]) -> Vec<u32> {
    let mut image = vec![0; rows.len()];
    for (columns_after, &row) in (0..).zip(rows.iter().rev()) {
        image[row as usize] = columns_after;
    }
    image
}

/// No rotation, and no rotation's mirror image, comes before it.
fn is_least_of_its_class(rows: &[u32]) -> bool {
    let rotations = iter::successors(Some(rows.to_vec()), |image| Some(turned(image)));
    rotations.take(4).all(|image| rows <= &image[..] && rows.iter().le(image.iter().rev()))
}

impl Subject {
    fn compare(&mut self, board: &Board, operation: Operation, expected: &str) -> Result<()> {
        let found = operation.result(board, &self.options)?;
        self.comparisons += 1;
        if found != expected {
            let board = json!(json_object(board, Notation::default()));
            self.mismatches
                .push(format!("{operation:?} of {board} gave {found}, and the reference {expected}"));
        }
        Ok(())
    }
}

fn report(session: &Session, subjects: &[Subject]) -> Outcome {
    let has_passed = subjects.iter().all(|subject| subject.mismatches.is_empty());
    let as_json = |subject: &Subject| json!({"name": subject.name, "comparisons": subject.comparisons, "mismatches": subject.mismatches});
    let as_text = |Subject { name, comparisons, mismatches, .. }: &Subject| match mismatches.len() {
        0 => format!("{name}: passed {comparisons} comparisons"),
        failed => {
            format!("{name}: FAILED {failed} of {comparisons} comparisons\n  {}", mismatches.join("\n  "))
        }
    };
    let printed = if session.flags.json {
        session.print_json(
            json!({"passed": has_passed, "kernels": subjects.iter().map(as_json).collect::<Vec<_>>()}),
        )
    } else {
        session.print_line(subjects.iter().map(as_text).collect::<Vec<_>>().join("\n"))
    };
    if has_passed { Status::Done } else { Status::Negative }.after(printed)
}
