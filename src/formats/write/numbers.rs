//! A solution as numbers. A listing spends its time here, so each number is one look-up and one store.

use std::io::{self, Write};

use super::buffer::{PORTION, TextBuffer};
use super::misfit::misfit;
use crate::formats::Notation;
use crate::memory;

/// The largest board with a table. One solution of it fits in a portion of the buffer.
const TABLE_SIZE: usize = 4096;
/// Ten digits and a separator.
const LONGEST: usize = 11;

pub(super) struct Digits {
    notation: Notation,
    separator: u8,
    /// For each row, its digits and the separator; the last byte is their length.
    table: Vec<[u8; 8]>,
    columns: Vec<u32>,
}

impl Digits {
    pub(super) fn new(size: u32, notation: Notation, separator: u8) -> Self {
        let entry = |row| {
            let mut entry = [0; 8];
            entry[7] = spell(row + notation.first(), separator, &mut entry) as u8;
            entry
        };
        let table = if size as usize <= TABLE_SIZE { (0..size).map(entry).collect() } else { Vec::new() };
        Self { notation, separator, table, columns: Vec::new() }
    }

    /// Writes the numbers, and then `end`.
    #[inline]
    pub(super) fn write(
        &mut self,
        rows: &[u32],
        end: u8,
        out: &mut TextBuffer<impl Write>,
    ) -> io::Result<()> {
        let numbers = if self.notation.per_row { invert(rows, &mut self.columns)? } else { rows };
        if numbers.is_empty() {
            return out.push(&[end]);
        }
        if self.table.is_empty() {
            for part in numbers.chunks(PORTION / LONGEST) {
                if part.iter().any(|&number| number as usize >= numbers.len()) {
                    return Err(misfit());
                }
                let room = out.room(PORTION)?;
                let first = self.notation.first();
                out.length += part
                    .iter()
                    .fold(0, |at, number| at + spell(number + first, self.separator, &mut room[at..]));
            }
        } else {
            let (room, table, mut at) = (out.room(8 * numbers.len())?, &self.table[..], 0);
            for &number in numbers {
                let entry = table.get(number as usize).ok_or_else(misfit)?;
                room[at..at + 8].copy_from_slice(entry);
                at += usize::from(entry[7]);
            }
            out.length += at;
        }
        out.bytes[out.length - 1] = end;
        Ok(())
    }
}

/// The column of each row. A row without a queen gets one that is off the board.
fn invert<'a>(rows: &[u32], columns: &'a mut Vec<u32>) -> io::Result<&'a [u32]> {
    if columns.len() != rows.len() {
        *columns = memory::filled(0, rows.len()).map_err(io::Error::other)?;
    }
    columns.fill(u32::MAX);
    for (column, &row) in (0..).zip(rows) {
        *columns.get_mut(row as usize).ok_or_else(misfit)? = column;
    }
    Ok(columns)
}

/// Writes the number and the separator, and returns their length.
#[inline]
fn spell(mut number: u32, separator: u8, room: &mut [u8]) -> usize {
    let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
    room[digits] = separator;
    for digit in room[..digits].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    digits + 1
}
