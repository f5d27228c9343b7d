use std::ops::RangeInclusive;

use clap::Args;
use nqueens::long::Shard;
use nqueens::text::{Format, Notation, json_object};
use nqueens::{Board, Options, Plan};
use serde_json::{Value, json};

use crate::args::{BoardArgs, CampaignArgs, FormatArgs};
use crate::each::{self, Answer};
use crate::failure::{Failure, Outcome, Status};
use crate::figures::Figures;
use crate::human::count_text;
use crate::session::Session;
use crate::squares;
use crate::values::Sizes;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 4..16 --fundamental
  nqueens count 8 --queen 3,3 --queen b4 --block 0,0
  nqueens count 16 --per-square --format svg > heat.svg
  nqueens count 26 --symmetric
  nqueens count --board diag-10-4-1.param --diagonals 9
<<<<<<< HEAD
  nqueens count 24 --checkpoint run.journal
=======
  nqueens count --each --board puzzles.jsonl
  nqueens count 24 --plan 2 --checkpoint run.journal
>>>>>>> d371d05 (wip)
  nqueens count 26 --plan 2 --shard 17/400 --checkpoint 17.journal";

const FORMAT_HELP: &str = "Write the result in this format; with --per-square, grid aligns it and svg is a heat map [default: lines]";

/// Count the solutions
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", |format| format.help(FORMAT_HELP)))]
pub struct Count {
    /// The board's size, or a range such as 4..16, which includes both ends
    #[arg(value_name = "N", allow_negative_numbers = true)]
    sizes: Option<Sizes>,
    /// Count solutions that a rotation or reflection relates as one
    #[arg(long)]
    fundamental: bool,
    /// Count only the solutions that a half turn, and a quarter turn, leave as they are
    #[arg(long, conflicts_with_all = ["fundamental", "per_square", "checkpoint", "shard", "plan"])]
    symmetric: bool,
    /// Count, for each square, the solutions with a queen on it
    #[arg(long, conflicts_with_all = ["fundamental", "checkpoint", "shard", "plan"])]
    per_square: bool,
    /// Take many boards from the board file, and write a line for each
    #[arg(long, requires = "file", conflicts_with_all = ["per_square", "checkpoint", "shard", "plan"])]
    each: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    campaign: CampaignArgs,
}

impl Count {
    pub fn run(&self, session: &Session) -> Outcome {
        let format = self.format.choose(&session.flags, Format::Json)?;
        if !self.per_square && matches!(format, Format::Grid | Format::Svg) {
            return Err(Failure::error("a count has a grid or a picture only with --per-square"));
        }
        if self.each {
            return self.each(session, format == Format::Json);
        }
        match &self.sizes {
            Some(Sizes::Range(sizes)) => self.table(session, sizes.clone(), format == Format::Json),
            Some(Sizes::One(size)) => self.single(session, Some(*size), format),
            None => self.single(session, None, format),
        }
        .map(|()| Status::Done)
    }

    /// The count that the flags ask for.
    fn counter(&self) -> fn(&Board, &Options) -> nqueens::Result<Figures> {
        if self.symmetric {
            |board, options| nqueens::count_symmetric(board, options).map(Figures::from)
        } else if self.fundamental {
            |board, options| nqueens::count_fundamental(board, options).map(Figures::from)
        } else {
            |board, options| nqueens::count(board, options).map(Figures::from)
        }
    }

    fn figures(&self, session: &Session, board: &Board) -> Outcome<Figures> {
        let label = format!("n = {}", board.size());
        Ok(session.compute(&label, |options| self.counter()(board, &self.campaign.apply(options)))?)
    }

    fn each(&self, session: &Session, is_json: bool) -> Outcome {
        let size = match self.sizes {
            Some(Sizes::Range(_)) => {
                return Err(Failure::error("--each takes one size or none, not a range"));
            }
            Some(Sizes::One(size)) => Some(size),
            None => None,
        };
        let (count, notation) = (self.counter(), session.flags.notation());
        each::run(session, &self.board, size, move |board, options| {
            let figures = count(board, options)?;
            let line = if is_json { json(notation, board, &figures).to_string() } else { figures.one_line() };
            Ok(Answer { line: (line + "\n").into(), status: Status::Done })
        })
    }

    fn single(&self, session: &Session, size: Option<u32>, format: Format) -> Outcome<()> {
        let board = self.board.board(session, size)?;
        if self.per_square {
            squares::require_room(board.size(), format)?;
            let label = format!("n = {}", board.size());
            let counts = session.compute(&label, |options| nqueens::count_per_square(&board, &options))?;
            return squares::print(session, &board, &counts, format);
        }
        self.campaign.prepare(session, &board)?;
        if let Some(shard) = self.campaign.shard {
            return self.shard(session, board.size(), shard, format == Format::Json);
        }
        let figures = self.figures(session, &board)?;
        if format == Format::Json {
            session.print_line(json(session.flags.notation(), &board, &figures))
        } else {
            session.print_line(figures)
        }
    }

    /// Prints a sentence, and no `count`, so that nobody takes a shard's subtotal for the total.
    fn shard(&self, session: &Session, size: u32, shard: Shard, is_json: bool) -> Outcome<()> {
        let plan = Plan::for_options(size, &self.campaign.apply(session.options()))?;
        let subtotal = session.compute(&format!("n = {size}, shard {shard}"), |options| {
            plan.count_shard(shard, &self.campaign.apply(options))
        })?;
        if !is_json {
            let count = count_text(&plan);
            return session.print_line(format_args!(
                "shard {shard} of {count} is done: subtotal {subtotal} (not the total)"
            ));
        }
        let mut value = json!({"n": size, "shard": shard.to_string(), "subtotal": subtotal.to_string()});
        if plan.version() != Plan::VERSION {
            value["plan"] = plan.version().into();
        }
        session.print_json(value)
    }

    fn table(&self, session: &Session, sizes: RangeInclusive<u32>, is_json: bool) -> Outcome<()> {
        if self.board.file.is_some() {
            return Err(Failure::error("a board file has one size, so it cannot go with a range"));
        }
        if self.per_square {
            return Err(Failure::error("--per-square takes one size, not a range"));
        }
        if self.campaign.shows_units() {
            return Err(Failure::error("--checkpoint and --shard take one size, not a range"));
        }
        let largest = self.board.board(session, Some(*sizes.end()))?;
        self.campaign.prepare(session, &largest)?;
        if (largest.is_plain() || self.symmetric) && largest.size() > Plan::MAX_SIZE {
            // The library's refusal of the first size past its limit, before the counts that come first.
            self.figures(session, &Board::new((Plan::MAX_SIZE + 1).max(*sizes.start()))?)?;
        }
        let (is_aligned, mut lines) = (session.stdout().is_terminal(), 0);
        let outcome = sizes.into_iter().try_for_each(|size| {
            let board = self.board.board(session, Some(size))?;
            let figures = self.figures(session, &board)?;
            lines += 1;
            if is_json {
                let opening = if lines == 1 { "[" } else { "," };
                return session.print_line(format_args!(
                    "{opening}{}",
                    json(session.flags.notation(), &board, &figures)
                ));
            }
            if is_aligned && lines == 1 {
                session.print_line(figures.headings())?;
            }
            session.print_line(figures.table_row(size, is_aligned))
        });
        // The counts so far stay readable after a stop.
        let is_stopped = outcome.as_ref().is_err_and(|failure| failure.status == Status::Unfinished);
        let closed = match lines {
            1.. if is_json => session.print_line("]"),
            0 if is_json && is_stopped => session.print_line("[]"),
            _ => Ok(()),
        };
        outcome.and(closed)
    }
}

fn json(notation: Notation, board: &Board, figures: &Figures) -> Value {
    let mut members = json_object(board, notation);
    members.extend(figures.members());
    members.into()
}
