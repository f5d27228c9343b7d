//! Boards as a picture. One unit is one square, and the text has one element on each line, which is
//! how the reader finds the queens.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::misfit::{misfit_error, require_on_board};
use crate::formats::MAX_SVG_PIECES;
use crate::{Board, Diagonal, Error, Result, Square};

/// The queen is a path, since a chess glyph would depend on the viewer's fonts.
const SHAPES: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/></pattern>
<path id="queen" d="M.27 .72L.14 .3l.2 .22L.36 .2l.14 .29L.64 .2l.02 .32L.86 .3L.73 .72zM.25 .77h.5v.09h-.5z" stroke-width=".04" stroke-linejoin="round"/>
<path id="blocked" d="M.28 .28l.44 .44m0 -.44l-.44 .44" stroke="#a32020" stroke-width=".09" stroke-linecap="round"/>
</defs>
"##;
const GIVEN: &str = r##" fill="#1f4fa8" stroke="#1f4fa8""##;
/// The most bytes that one element takes.
const ELEMENT_BYTES: usize = 160;

/// An SVG picture of `board` with each of `solutions`, the row of each column, side by side; with
/// none, of the board alone. Given queens are blue, and what is blocked or excluded is red.
///
/// ```
/// let picture = nqueens::text::svg(&nqueens::Board::new(4)?, &[[1, 3, 0, 2]])?;
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn svg(board: &Board, solutions: &[impl AsRef<[u32]>]) -> Result<String> {
    require_room(board, solutions.len())?;
    let n = board.size();
    if solutions
        .iter()
        .map(AsRef::as_ref)
        .any(|rows| rows.len() != n as usize || rows.iter().any(|&row| row >= n))
    {
        return Err(misfit_error());
    }
    let queens =
        |index: usize| (0..).zip(solutions[index].as_ref()).map(|(column, &row)| Square { row, column });
    picture(board, solutions.len(), 0, queens)
}

/// As [`svg`], for placements that may be partial or have several queens in a column. Each board also
/// shows the given queens.
pub fn svg_of_squares(board: &Board, placements: &[impl AsRef<[Square]>]) -> Result<String> {
    require_room(board, placements.len())?;
    placements.iter().try_for_each(|queens| require_on_board(board, queens.as_ref()))?;
    let count = placements.iter().map(|queens| queens.as_ref().len()).sum();
    if count > MAX_SVG_PIECES {
        return Err(Error::TooLarge(format!("a picture holds at most {MAX_SVG_PIECES} queens")));
    }
    let given = given_queens(board)?;
    picture(board, placements.len(), count, |index| {
        let others = placements[index].as_ref().iter().filter(|queen| !given.contains(queen));
        board.queens().iter().chain(others).copied()
    })
}

/// Draws `boards` placements, or with none the bare board. `more` bounds the queens that [`pieces`] misses.
fn picture<Q>(board: &Board, boards: usize, more: usize, queens: impl Fn(usize) -> Q) -> Result<String>
where
    Q: Iterator<Item = Square>,
{
    let mut text = String::new();
    text.try_reserve(SHAPES.len() + ELEMENT_BYTES * ((pieces(board) + 3) * boards.max(1) + more))?;
    // Writing to a string cannot fail.
    let _ = draw(&mut text, board, &given_queens(board)?, boards, queens);
    Ok(text)
}

fn given_queens(board: &Board) -> Result<HashSet<Square>> {
    let mut given = HashSet::new();
    given.try_reserve(board.queens().len())?;
    given.extend(board.queens());
    Ok(given)
}

fn pieces(board: &Board) -> usize {
    (board.size() as usize).max(board.queens().len()) + board.blocked().len() + board.excluded().len()
}

pub(super) fn require_room(board: &Board, solutions: usize) -> Result<()> {
    let most = MAX_SVG_PIECES / pieces(board).max(1);
    if solutions.max(1) <= most {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "a picture holds at most {MAX_SVG_PIECES} queens and marks, which is {most} solutions of this board"
    )))
}

fn draw<Q>(
    text: &mut String,
    board: &Board,
    given: &HashSet<Square>,
    boards: usize,
    queens: impl Fn(usize) -> Q,
) -> fmt::Result
where
    Q: Iterator<Item = Square>,
{
    let count = boards.max(1);
    let across = (count - 1).isqrt() + 1;
    let n = board.size() as usize;
    let [width, height] =
        [across, count.div_ceil(across)].map(|boards| (boards * (n + 1) - 1).max(1) as f64 + 0.2);
    let scale = (1200.0 / width).min(48.0);
    writeln!(
        text,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-0.1 -0.1 {width} {height}" fill="#1a1a1a" stroke="#1a1a1a" stroke-width="0" role="img">"##,
        width * scale,
        height * scale,
    )?;
    writeln!(text, "<title>{n} queens</title>")?;
    text.push_str(SHAPES);
    let queen = |text: &mut String, square: Square| {
        let colour = if given.contains(&square) { GIVEN } else { "" };
        writeln!(text, r##"<use href="#queen" x="{}" y="{}"{colour}/>"##, square.column, square.row)
    };
    for index in 0..count {
        let (x, y) = (index % across * (n + 1), index / across * (n + 1));
        // Only a placement has `data-n`, so that a bare board is not read back as one.
        let mark = if boards > 0 { format!(r#" data-n="{n}""#) } else { String::new() };
        writeln!(text, r#"<g transform="translate({x} {y})"{mark}>"#)?;
        draw_board(text, board)?;
        match boards {
            0 => board.queens().iter().try_for_each(|&square| queen(text, square))?,
            _ => queens(index).try_for_each(|square| queen(text, square))?,
        }
        text.push_str("</g>\n");
    }
    writeln!(text, "</svg>")
}

fn draw_board(text: &mut String, board: &Board) -> fmt::Result {
    let n = i64::from(board.size());
    writeln!(
        text,
        r##"<rect width="{n}" height="{n}" fill="url(#squares)" stroke="#5c4033" stroke-width=".06"/>"##
    )?;
    for &diagonal in board.excluded() {
        // From the left end, through the corners of its squares.
        let (x, y, run, rise) = match diagonal {
            Diagonal::Sum(sum) => {
                let length = n - (sum - (n - 1)).abs();
                ((sum + 1 - n).max(0), (sum + 1).min(n), length, -length)
            }
            Diagonal::Difference(difference) => {
                let length = n - difference.abs();
                ((-difference).max(0), difference.max(0), length, length)
            }
        };
        writeln!(text, r##"<path d="M{x} {y}l{run} {rise}" stroke="#a32020" stroke-width=".06"/>"##)?;
    }
    let cross = |at: &Square| writeln!(text, r##"<use href="#blocked" x="{}" y="{}"/>"##, at.column, at.row);
    board.blocked().iter().try_for_each(cross)
}
