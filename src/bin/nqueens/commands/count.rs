use std::ops::RangeInclusive;

use clap::Args;
use nqueens::long::Shard;
use nqueens::text::json_object;
use nqueens::{Board, Plan};
use serde_json::{Value, json};

use crate::args::{BoardArgs, CampaignArgs};
use crate::failure::{Failure, Outcome, Status};
use crate::human::count_text;
use crate::session::Session;
use crate::values::Sizes;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18
  nqueens count 4..16 --fundamental
  nqueens count 8 --queen 3,3 --queen b4 --block 0,0
  nqueens count --board diag-10-4-1.param --diagonals 9
  nqueens count 24 --plan 2 --checkpoint run.journal
  nqueens count 26 --plan 2 --shard 17/400 --checkpoint 17.journal";

/// Count the solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// The board's size, or a range such as 4..16, which includes both ends
    #[arg(value_name = "N", allow_negative_numbers = true)]
    sizes: Option<Sizes>,
    /// Count solutions that a rotation or reflection relates as one
    #[arg(long)]
    fundamental: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    campaign: CampaignArgs,
}

/// The names of a count's figures, in JSON and above a table.
const NAMES: [&str; 4] = ["count", "fundamental", "half_turn", "quarter_turn"];

impl Count {
    pub fn run(&self, session: &Session) -> Outcome {
        match &self.sizes {
            Some(Sizes::Range(sizes)) => self.table(session, sizes.clone()),
            Some(Sizes::One(size)) => self.single(session, Some(*size)),
            None => self.single(session, None),
        }
        .map(|()| Status::Done)
    }

    /// The board's figures, in the order of `NAMES`.
    fn figures(&self, session: &Session, board: &Board) -> Outcome<Vec<u128>> {
        Ok(session.compute(&format!("n = {}", board.size()), |options| {
            let options = self.campaign.apply(options);
            if self.fundamental {
                let all = nqueens::count_fundamental(board, &options)?;
                Ok(vec![all.total, all.fundamental, all.half_turn, all.quarter_turn])
            } else {
                Ok(vec![nqueens::count(board, &options)?])
            }
        })?)
    }

    fn single(&self, session: &Session, size: Option<u32>) -> Outcome<()> {
        let board = self.board.board(session, size)?;
        self.campaign.prepare(session, &board)?;
        if let Some(shard) = self.campaign.shard {
            return self.shard(session, board.size(), shard);
        }
        let figures = self.figures(session, &board)?;
        if session.flags.json {
            session.print_line(json(session, &board, &figures))
        } else {
            session.print_line(figures[usize::from(self.fundamental)])
        }
    }

    /// Prints a sentence, and no `count`, so that nobody takes a shard's subtotal for the total.
    fn shard(&self, session: &Session, size: u32, shard: Shard) -> Outcome<()> {
        let plan = Plan::for_options(size, &self.campaign.apply(session.options()))?;
        let subtotal = session.compute(&format!("n = {size}, shard {shard}"), |options| {
            plan.count_shard(shard, &self.campaign.apply(options))
        })?;
        if !session.flags.json {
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

    fn table(&self, session: &Session, sizes: RangeInclusive<u32>) -> Outcome<()> {
        if self.board.file.is_some() {
            return Err(Failure::error("a board file has one size, so it cannot go with a range"));
        }
        if self.campaign.shows_units() {
            return Err(Failure::error("--checkpoint and --shard take one size, not a range"));
        }
        let largest = self.board.board(session, Some(*sizes.end()))?;
        self.campaign.prepare(session, &largest)?;
        if largest.is_plain() && largest.size() > Plan::MAX_SIZE {
            // The library's refusal of the first size past its limit, before the counts that come first.
            Plan::new((Plan::MAX_SIZE + 1).max(*sizes.start()))?;
        }
        let (is_aligned, mut lines) = (session.stdout().is_terminal(), 0);
        let outcome = sizes.into_iter().try_for_each(|size| {
            let board = self.board.board(session, Some(size))?;
            let figures = self.figures(session, &board)?;
            lines += 1;
            if session.flags.json {
                let opening = if lines == 1 { "[" } else { "," };
                return session.print_line(format_args!("{opening}{}", json(session, &board, &figures)));
            }
            if is_aligned && lines == 1 {
                session.print_line(table_row("n", &NAMES[..figures.len()], true))?;
            }
            session.print_line(table_row(&size.to_string(), &figures, is_aligned))
        });
        // The counts so far stay readable after a stop.
        let is_stopped = outcome.as_ref().is_err_and(|failure| failure.status == Status::Unfinished);
        let closed = match lines {
            1.. if session.flags.json => session.print_line("]"),
            0 if session.flags.json && is_stopped => session.print_line("[]"),
            _ => Ok(()),
        };
        outcome.and(closed)
    }
}

fn json(session: &Session, board: &Board, figures: &[u128]) -> Value {
    let mut members = json_object(board, session.flags.notation());
    members.extend(named_figures(figures));
    members.into()
}

/// A count's figures as members of a JSON object.
pub fn named_figures(figures: &[u128]) -> impl Iterator<Item = (String, Value)> {
    NAMES.iter().zip(figures).map(|(&name, figure)| (name.into(), figure.to_string().into()))
}

fn table_row(size: &str, cells: &[impl ToString], is_aligned: bool) -> String {
    let cells = cells.iter().map(ToString::to_string).zip([19, 18, 12, 13]);
    if is_aligned {
        cells.fold(format!("{size:>2}"), |row, (cell, width)| format!("{row} {cell:>width$}"))
    } else {
        cells.fold(size.into(), |row, (cell, _)| format!("{row}\t{cell}"))
    }
}
