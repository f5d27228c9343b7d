//! What reads as the form that was inferred, but may well mean something else. Stating the form settles it.

use super::complaint::{quote, refuse, wrong};
use super::page::Page;
use super::placement::{NumberList, is_permutation};
use crate::formats::Form;
use crate::{Board, Error, Result, check};

/// The error for a file that reads in two ways. `option` is where the user states the form.
pub(super) fn either(line: u64, option: &str, [a, b]: [Form; 2]) -> Error {
    let (first, second) = (a.description(), b.description());
    wrong(line, format!("this looks like {first}, but may be {second}: set {option} to {a} or {b}"))
}

/// Why the pieces of a `board` that was read as `form` may stand for something else, if they may.
pub(super) fn doubt(board: &Board, form: Form, is_board: bool, option: &str) -> Result<Option<String>> {
    let (queens, marks, squares) = (board.queens(), board.blocked(), u64::from(board.size()).pow(2));
    let is_crowded = is_board && queens.windows(2).any(|pair| pair[0].row == pair[1].row)
        || board.size() > 2 && 2 * queens.len() as u64 > squares;
    Ok(Some(match form {
        // A list of squares does not say whether they hold queens or are blocked.
        Form::Lines | Form::Table | Form::Pairs | Form::Chess | Form::Svg if is_board => format!(
            "expected a board, but this looks like {}: set {option} to {form} to take its queens as given",
            form.description()
        ),
        Form::Matrix if is_crowded => format!(
            "this looks like a 0/1 matrix, but a row has two 1s, so they may be no queens: \
             set {option} to matrix if they are, or write a grid"
        ),
        _ if form != Form::Grid || marks.is_empty() || !is_board && !queens.is_empty() => return Ok(None),
        _ if (marks.len() + queens.len()) as u64 == squares => format!(
            "this grid has no free square, so its *, # or x may mark free ones: \
             write . for those, or set {option} to grid if they are blocked"
        ),
        _ if !is_board || queens.is_empty() && marks_are_solution(board)? => format!(
            "this looks like a grid with another mark for its queens, but may be a board with no queens: \
             set {option} to marks or grid"
        ),
        _ => return Ok(None),
    }))
}

/// Whether queens on the blocked squares of a grid, which come row by row, would be a solution.
fn marks_are_solution(grid: &Board) -> Result<bool> {
    let marks = (0..grid.size()).zip(grid.blocked()).take_while(|(row, mark)| *row == mark.row);
    let columns: Vec<_> = marks.map(|(_, mark)| mark.column).collect();
    Ok(columns.len() == grid.blocked().len() && check(&Board::new(grid.size())?, &columns)?.is_none())
}

/// Fails if the numbers do not look like rows at all, so that "invalid" would be said of no placement.
/// Says whether they all fit their board, which settles that the file holds rows.
pub(super) fn require_rows(numbers: &NumberList, page: &Page) -> Result<bool> {
    let (values, length) = (&numbers.values[..], numbers.len() as u32);
    let count = |is_wanted: &dyn Fn(u32) -> bool| values.iter().filter(|&&value| is_wanted(value)).count();
    let other_size = page.settings.size.filter(|&n| n != length);
    let every_other = |start| is_permutation(&values[start..].iter().step_by(2).copied().collect::<Vec<_>>());
    // Random rows keep to half of a small board often enough that it takes more to tell.
    let is_low = count(&|value| value > length / 2) == 0
        && count(&|value| value != values[0]) > 0
        && (length >= 16 || length >= 8 && every_other(0)? && every_other(1)?);
    let is_padded = page.settings.notation.one_based && matches!(values, [0, ..] | [.., 0]);
    let cause = match (count(&|value| value > length), other_size) {
        (1.., Some(n)) => format!("it has {length} numbers, but n = {n}"),
        (off, _) if 4 * off > values.len() => format!("{off} of its {length} numbers are off the board"),
        _ if is_low => "its numbers keep to half of the board, as pairs with no brackets do".into(),
        _ if is_padded && count(&|value| value == 0) == 1 => {
            "rows count from 1, so its 0 may be padding".into()
        }
        (off, _) => return Ok(off == 0 && other_size.is_none()),
    };
    let (text, option) = (quote(&page.excerpt), page.settings.form_option);
    refuse!(numbers.line, "{text} looks like no placement: {cause}; set {option} to lines to check it as one")
}
