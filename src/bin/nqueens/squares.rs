//! Counts by square on standard output.

use nqueens::text::{Format, MAX_HEAT_MAP_SIZE, heat_map, json_object};
use nqueens::{Board, SquareCounts};
use serde_json::Value;

use crate::failure::{Failure, Outcome};
use crate::session::Session;

/// A board with nearly all its queens given is quick to count at any size, but its table has n × n numbers.
const MAX_TABLE_SIZE: u32 = 1000;

/// Refuses a board that is too large for the format, before it costs a count.
pub fn require_room(size: u32, format: Format) -> Outcome<()> {
    let (name, largest) = match format {
        Format::Svg => ("heat map", MAX_HEAT_MAP_SIZE),
        _ => ("table of squares", MAX_TABLE_SIZE),
    };
    if size > largest {
        return Err(Failure::error(format!("n = {size} is past the largest {name}, n = {largest}")));
    }
    Ok(())
}

pub fn print(session: &Session, board: &Board, counts: &SquareCounts, format: Format) -> Outcome<()> {
    let (size, notation, all) = (board.size(), session.flags.notation(), counts.to_vec()?);
    let rows = all.chunks(size.max(1) as usize);
    match format {
        Format::Svg => session.print(heat_map(size, &all, notation)?),
        Format::Json => {
            let table = rows.map(|row| row.iter().map(u128::to_string).collect::<Value>()).collect();
            let mut members = json_object(board, notation);
            members
                .extend([("count".into(), counts.total().to_string().into()), ("per_square".into(), table)]);
            session.print_line(Value::from(members))
        }
        _ => {
            let is_aligned = format == Format::Grid || session.stdout().is_terminal();
            let width = all.iter().max().filter(|_| is_aligned).map_or(0, |most| most.to_string().len());
            let cells = |row: &[u128]| row.iter().map(|count| format!("{count:width$}")).collect::<Vec<_>>();
            session.print(rows.map(|row| cells(row).join(" ") + "\n").collect::<String>())
        }
    }
}
