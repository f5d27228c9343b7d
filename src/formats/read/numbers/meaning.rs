//! Turns lists of numbers into placements.

use std::mem::replace;

use super::layout::Layout;
use super::scan::{Event, Scanner};
use crate::Result;
use crate::formats::Form;
use crate::formats::read::canvas::{Canvas, Occupant};
use crate::formats::read::complaint::{refuse, wrong};
use crate::formats::read::doubt::require_rows;
use crate::formats::read::page::Page;
use crate::formats::read::placement::NumberList;
use crate::formats::read::squares::QueenSquares;

/// Reads the numbers that start on the page's next line, or below it if it `is_caption`.
pub(in crate::formats::read) fn read(page: &mut Page, is_caption: bool) -> Result<()> {
    let layout = Layout::of(page, is_caption)?;
    let is_table = layout.form == Form::Lines && (layout.has_header || layout.has_index);
    page.form = Some(if is_table { Form::Table } else { layout.form });
    if layout.has_header {
        page.input.take_line()?;
    }
    let mut meaning = Meaning::default();
    let mut take = |event: Event, page: &mut Page| meaning.take(event, layout, page);
    page.read(Scanner::new(&mut take, (layout.form == Form::Lines).then_some(page.settings.notation.first())))
}

#[derive(Default)]
struct Meaning {
    first_width: Option<usize>,
    /// The numbers and the empty cells of the last line.
    last_shape: [usize; 2],
    /// Whether it is settled that lines of numbers are rows of queens.
    are_rows: bool,
    canvas: Canvas,
    squares: QueenSquares,
}

impl Meaning {
    fn take(&mut self, event: Event, layout: Layout, page: &mut Page) -> Result<()> {
        let is_enclosed = matches!(event, Event::Bracket);
        match event {
            Event::List(numbers) => self.take_list(numbers, layout, page),
            Event::Pause => self.canvas.close_if_full(page).and_then(|()| self.squares.pause(page)),
            _ => self.canvas.close(page).and_then(|()| self.squares.end(page, is_enclosed)),
        }
    }

    fn take_list(&mut self, numbers: &mut NumberList, layout: Layout, page: &mut Page) -> Result<()> {
        let (line, count) = (numbers.line, numbers.len());
        let width = *self.first_width.get_or_insert(count);
        let counts_up = || numbers.values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        // Tables that were joined each have their header.
        if layout.has_index && count + 1 == width && counts_up() {
            return self.take(Event::End, layout, page);
        } else if (layout.has_header || layout.has_index) && count != width {
            refuse!(line, "this row has {count} numbers, but the table's first has {width}");
        } else if layout.has_index {
            numbers.values.remove(0);
        }
        match (layout.form, numbers.len()) {
            (Form::Pairs, 2) => {
                let square = [layout.is_swapped, !layout.is_swapped].map(|at| numbers.value(at.into()));
                self.squares.push(line, square, page)
            }
            (Form::Pairs, count) => Err(wrong(line, format!("expected a pair, but found {count} numbers"))),
            (Form::Matrix, count) => self.draw(numbers, count, page),
            (Form::Flat, count) if count.isqrt().pow(2) == count => {
                self.draw(numbers, count.isqrt(), page).and_then(|()| self.canvas.close(page))
            }
            (Form::Flat, count) => Err(wrong(line, format!("{count} numbers do not fill a square"))),
            (_, count) => {
                let [last_count, last_padding] = replace(&mut self.last_shape, [count, numbers.padding]);
                if count != last_count && count + numbers.padding == last_count + last_padding {
                    refuse!(line, "a number is missing: this row or the one above has an empty cell");
                }
                if !self.are_rows && !page.is_board() && page.inferred().is_some() {
                    self.are_rows = require_rows(numbers, page)?;
                }
                page.deliver_list(numbers)
            }
        }
    }

    /// Adds rows of this width to the matrix.
    fn draw(&mut self, numbers: &NumberList, width: usize, page: &mut Page) -> Result<()> {
        let line = numbers.line;
        for index in 0..numbers.len() {
            match numbers.value(index) {
                0 => self.canvas.push(line, Occupant::Free),
                1 => self.canvas.push(line, Occupant::Queen),
                other => Err(wrong(line, format!("{other} is neither 0, a free square, nor 1, a queen"))),
            }?;
            if (index + 1) % width == 0 {
                self.canvas.end_row(line, page)?;
            }
        }
        Ok(())
    }
}
