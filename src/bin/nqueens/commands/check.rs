use std::path::PathBuf;

use clap::{Args, ValueHint};
use nqueens::text::{Form, Placement};
use nqueens::{Checker, Error, Stop, Violation};
use serde_json::json;

use crate::args::{self, BoardArgs};
use crate::failure::{Failure, Outcome, Status};
use crate::input;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  nqueens check solutions.txt
  echo 2 4 1 3 | nqueens check --one-based
  nqueens check answer.txt --board puzzle.txt
  nqueens check stars.txt --form marks";

/// Further invalid placements are only counted.
const NAMED_FAULTS: usize = 100;

/// Check placements, and name the line and the clash of each invalid one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Placements, as lines of numbers, a table, pairs, grids, FEN, JSON or SVG; - is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = ValueHint::FilePath)]
    placements: PathBuf,
    /// State the file's form, where its content leaves a doubt
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = input::form())]
    form: Option<Form>,
    /// Require this size [default: the board file's, or each placement's own]
    #[arg(long, short = 'n', value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<u32>,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Default)]
struct Verdicts {
    placements: u64,
    invalid: u64,
    faults: Vec<(u64, String)>,
    /// The least and the greatest size. A line that was cut short may be a solution of a smaller board.
    sizes: Option<(u32, u32)>,
}

/// The boards that a placement must meet. They are kept for as long as they stay the same.
struct Boards {
    of_flags: Option<Checker>,
    /// The one that the file of placements states.
    of_file: Option<Checker>,
}

impl Check {
    pub fn run(&self, session: &Session) -> Outcome {
        if input::is_stdin(&self.placements) && self.board.file.as_deref().is_some_and(input::is_stdin) {
            return Err(Failure::error("the board and the placements cannot both come from standard input"));
        }
        let board = self.is_size_fixed().then(|| self.board.board(session, self.size)).transpose()?;
        let size = board.as_ref().map(|board| board.size());
        let mut boards = Boards { of_flags: board.map(Checker::new).transpose()?, of_file: None };
        let (mut verdicts, mut failure) = (Verdicts::default(), None);
        let read = input::read(session, &self.placements, |reader, file| {
            self.board.ignoring_keys(reader).form(self.form).form_option("--form").size(size).placements(
                file,
                |placement| {
                    failure = self.examine(session, &placement, &mut boards, &mut verdicts).err();
                    let must_stop = failure.is_some() || session.stopper.cancel.is_triggered();
                    if must_stop { Err(Error::Stopped(Stop::Cancelled)) } else { Ok(()) }
                },
            )
        });
        let outcome = failure.map_or(read, Err).and_then(|()| {
            // The one solution of n = 0 is a blank line.
            if verdicts.placements == 0 && self.size == Some(0) {
                verdicts.placements = 1;
            }
            verdicts.report(session)
        });
        if verdicts.invalid == 0 { Status::Done } else { Status::Negative }.after(outcome)
    }

    fn is_size_fixed(&self) -> bool {
        self.size.is_some() || self.board.file.is_some()
    }

    fn examine(
        &self,
        session: &Session,
        placement: &Placement<'_>,
        boards: &mut Boards,
        verdicts: &mut Verdicts,
    ) -> Outcome<()> {
        verdicts.placements += 1;
        if !placement.shares_board {
            boards.of_file = placement.board.cloned().map(Checker::new).transpose()?;
        }
        let fault = match &placement.rows {
            Err(fault) => Some(fault.clone()),
            Ok(rows) => {
                let size = rows.len() as u32;
                verdicts.sizes = Some(
                    verdicts.sizes.map_or((size, size), |(least, most)| (least.min(size), most.max(size))),
                );
                if !self.is_size_fixed()
                    && boards.of_flags.as_ref().is_none_or(|it| it.board().size() != size)
                {
                    boards.of_flags = Some(Checker::new(self.board.board(session, Some(size))?)?);
                }
                let checkers = boards.of_flags.iter().chain(&boards.of_file);
                let mut faults = checkers.map(|checker| fault(checker, rows, placement));
                faults.find_map(Result::transpose).transpose()?
            }
        };
        let Some(fault) = fault else { return Ok(()) };
        verdicts.invalid += 1;
        if verdicts.faults.len() < NAMED_FAULTS {
            if !session.flags.json {
                session.print_line(format_args!("line {}: {fault}", placement.line))?;
            }
            verdicts.faults.push((placement.line, fault));
        }
        Ok(())
    }
}

fn fault(checker: &Checker, rows: &[u32], placement: &Placement<'_>) -> nqueens::Result<Option<String>> {
    Ok(checker.check(rows)?.map(|violation| match violation {
        Violation::WrongLength(length) => {
            format!("the placement has {length} queens, but n = {}", checker.board().size())
        }
        _ => placement.notation.describe(violation),
    }))
}

impl Verdicts {
    fn report(&self, session: &Session) -> Outcome<()> {
        let Self { placements, invalid, faults, sizes } = self;
        if *placements == 0 {
            return Err(Failure::error("the input holds no placement"));
        }
        if let Some((least, most)) = sizes.filter(|(least, most)| least != most && *invalid == 0) {
            session.notice(format!(
                "the placements differ in size, from n = {least} to {most}; --size requires one"
            ));
        }
        if session.flags.json {
            let faults: Vec<_> =
                faults.iter().map(|(line, cause)| json!({"line": line, "cause": cause})).collect();
            let [placements, invalid] = [placements, invalid].map(u64::to_string);
            return session.print_json(json!({
                "valid": faults.is_empty(), "placements": placements, "invalid": invalid, "faults": faults,
            }));
        }
        let noun = if *placements == 1 { "placement" } else { "placements" };
        session.print_line(if *invalid == 0 {
            format!("valid: {placements} {noun}")
        } else if *invalid > NAMED_FAULTS as u64 {
            format!("invalid: {invalid} of {placements} {noun}; the first {NAMED_FAULTS} are above")
        } else {
            format!("invalid: {invalid} of {placements} {noun}")
        })
    }
}
