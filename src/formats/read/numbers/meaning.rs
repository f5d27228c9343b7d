//! Turns lists of numbers into placements.

use super::scan::{Boundary, ListTaker, Scanner};
use crate::Result;
use crate::formats::Form;
use crate::formats::read::canvas::{Canvas, Occupant};
use crate::formats::read::complaint::wrong;
use crate::formats::read::page::Page;
use crate::formats::read::placement::NumberList;
use crate::formats::read::squares::QueenSquares;

/// What the lists of a file stand for.
#[derive(Clone, Copy)]
pub(in crate::formats::read) struct Arrangement {
    /// Lines, pairs, a matrix or a flat one.
    pub(in crate::formats::read) form: Form,
    /// Whether the next line names the columns.
    pub(super) has_header: bool,
    /// Whether the first number of a list only counts the lists.
    pub(super) has_index: bool,
    /// Whether a pair has its column first.
    pub(super) is_swapped: bool,
}

pub(in crate::formats::read) fn read(page: &mut Page<'_>, arrangement: Arrangement) -> Result<()> {
    if arrangement.has_header {
        page.input.take_line()?;
    }
    let mut taker = Interpreter {
        arrangement,
        table_width: None,
        last_shape: [0; 2],
        unindexed: NumberList::default(),
        canvas: Canvas::default(),
        squares: QueenSquares::new(false),
    };
    let lone = if arrangement.form == Form::Lines { page.notation.first() } else { u32::MAX };
    page.read(Scanner::new(&mut taker, lone))
}

struct Interpreter {
    arrangement: Arrangement,
    table_width: Option<usize>,
    /// The numbers and the empty cells of the last line.
    last_shape: [usize; 2],
    unindexed: NumberList,
    canvas: Canvas,
    squares: QueenSquares,
}

impl ListTaker for Interpreter {
    fn has_titles(&self) -> bool {
        matches!(self.arrangement.form, Form::Pairs | Form::Matrix)
    }

    fn list(&mut self, numbers: &mut NumberList, page: &mut Page<'_>) -> Result<()> {
        let Arrangement { form, has_header, has_index, is_swapped } = self.arrangement;
        let (line, count) = (numbers.line, numbers.len());
        if has_header || has_index {
            let width = *self.table_width.get_or_insert(count);
            // Tables that were joined each have their header.
            if has_index
                && count + 1 == width
                && numbers.values().windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
            {
                return self.boundary(Boundary::End, page);
            }
            if count != width {
                return Err(wrong(
                    line,
                    format!("this row has {count} numbers, but the table's first has {width}"),
                ));
            }
        }
        let mut unindexed = std::mem::take(&mut self.unindexed);
        let numbers = if has_index {
            unindexed.copy(numbers, 1..count)?;
            &mut unindexed
        } else {
            numbers
        };
        let count = numbers.len();
        match form {
            Form::Pairs if count == 2 => {
                let square = [usize::from(is_swapped), usize::from(!is_swapped)].map(|at| numbers.value(at));
                self.squares.push(line, square, page)?;
            }
            Form::Pairs => return Err(wrong(line, format!("expected a pair, but found {count} numbers"))),
            Form::Matrix => self.draw(numbers, count, page)?,
            Form::Flat if count.isqrt().pow(2) == count => {
                self.draw(numbers, count.isqrt(), page)?;
                self.canvas.close(page)?;
            }
            Form::Flat => return Err(wrong(line, format!("{count} numbers do not fill a square"))),
            _ => {
                let [last_count, last_padding] =
                    std::mem::replace(&mut self.last_shape, [count, numbers.padding]);
                if count != last_count && count + numbers.padding == last_count + last_padding {
                    return Err(wrong(
                        line,
                        "a number is missing: this row or the one above has an empty cell",
                    ));
                }
                page.deliver_list(numbers)?;
            }
        }
        self.unindexed = unindexed;
        Ok(())
    }

    fn boundary(&mut self, boundary: Boundary, page: &mut Page<'_>) -> Result<()> {
        match boundary {
            Boundary::Pause => self.canvas.close_if_full(page).and_then(|()| self.squares.pause(page)),
            _ => {
                self.canvas.close(page).and_then(|()| self.squares.close(page, boundary == Boundary::Bracket))
            }
        }
    }
}

impl Interpreter {
    /// Adds rows of this width to the matrix.
    fn draw(&mut self, numbers: &NumberList, width: usize, page: &mut Page<'_>) -> Result<()> {
        let line = numbers.line;
        for index in 0..numbers.len() {
            match numbers.value(index) {
                0 => self.canvas.push(line, Occupant::Free)?,
                1 => self.canvas.push(line, Occupant::Queen)?,
                other => {
                    return Err(wrong(line, format!("{other} is neither 0, a free square, nor 1, a queen")));
                }
            }
            if (index + 1) % width == 0 {
                self.canvas.end_row(line, page)?;
            }
        }
        Ok(())
    }
}
