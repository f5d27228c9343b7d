//! The public face of the readers.

use std::io::Read;

use super::canvas::Occupant;
use super::chess::ChessReader;
use super::complaint::wrong;
use super::detect::{Detection, detect};
use super::draft::require_diagonals;
use super::fen::FenReader;
use super::grid::GridReader;
use super::input::Input;
use super::json::JsonReader;
use super::page::{Content, Page};
use super::placement::{Placement, rows_of_queens};
use super::svg::SvgReader;
use super::{csplib, numbers};
use crate::formats::{Form, Notation};
use crate::{Board, Error, Result, memory};

/// [`Reader::board`], with only so many of the file's excluded `diagonals`.
pub fn read_board(input: impl Read, diagonals: Option<usize>) -> Result<Board> {
    Reader::new().diagonals(diagonals).board(input)
}

/// [`Reader::placements`], in this notation.
pub fn read_solutions(
    input: impl Read,
    notation: Notation,
    visit: impl FnMut(Placement<'_>) -> Result<()>,
) -> Result<()> {
    Reader::new().notation(notation).placements(input, visit)
}

/// The board with these rows of a grid. An error calls the first row line 1.
///
/// ```
/// use nqueens::text::{Notation, read_rows, rows_of_queens};
///
/// let board = read_rows(&[".Q..", "...Q", "Q...", "..Q."])?;
/// assert_eq!(rows_of_queens(&board, Notation::default())?, Ok(vec![2, 0, 3, 1]));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn read_rows(rows: &[impl AsRef<str>]) -> Result<Board> {
    let mut text = Vec::new();
    for row in rows.iter().map(AsRef::as_ref) {
        memory::reserve(&mut text, row.len() + 1)?;
        text.extend(row.bytes().chain([b'\n']));
    }
    let board =
        if rows.is_empty() { Board::new(0) } else { Reader::new().form(Some(Form::Grid)).board(&text[..]) }?;
    if board.size() as usize != rows.len() {
        return Err(Error::InvalidArgument(format!(
            "the {} strings make {} rows of a grid",
            rows.len(),
            board.size()
        )));
    }
    Ok(board)
}

/// Reads a board or placements. It settles the file's [`Form`] from its first lines, unless that is
/// stated, and reads all of it strictly as that form. Where two forms fit, it fails and names both.
///
/// ```
/// use nqueens::text::{Form, Reader};
///
/// let text = "n = 8\n3,3\n4,1\n";
/// assert!(Reader::new().board(text.as_bytes()).is_err());
/// let board = Reader::new().form(Some(Form::Pairs)).board(text.as_bytes())?;
/// assert_eq!(board.queens().len(), 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[must_use]
pub struct Reader<'a> {
    form: Option<Form>,
    form_option: &'a str,
    notation: Notation,
    diagonals: Option<usize>,
    notice: Option<&'a mut dyn FnMut(&str)>,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Reader<'a> {
    /// A reader of any form, in the library's own notation.
    pub fn new() -> Self {
        Self {
            form: None,
            form_option: "the form",
            notation: Notation::default(),
            diagonals: None,
            notice: None,
        }
    }

    /// States the file's form.
    pub fn form(self, form: Option<Form>) -> Self {
        Self { form, ..self }
    }

    /// What messages call the place where the user states the form, such as `--form`.
    pub fn form_option(self, name: &'a str) -> Self {
        Self { form_option: name, ..self }
    }

    /// How lines of numbers and pairs count. JSON's own numbering comes first, and for a board it alone
    /// counts.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Takes only so many of a board's excluded diagonals, from the first.
    pub fn diagonals(self, diagonals: Option<usize>) -> Self {
        Self { diagonals, ..self }
    }

    /// Calls `notice` for what is ignored but may matter, such as an unknown JSON key. Without it, an
    /// unknown key with a list is an error.
    pub fn notices(self, notice: &'a mut dyn FnMut(&str)) -> Self {
        Self { notice: Some(notice), ..self }
    }

    /// Reads one board, of at most [`MAX_BYTES`](crate::text::MAX_BYTES). The queens of a placement count
    /// as given.
    pub fn board(self, mut input: impl Read) -> Result<Board> {
        let (mut found, option, is_stated, diagonals) =
            (None, self.form_option, self.form.is_some(), self.diagonals);
        let form = self.read(&mut input, true, &mut |content| {
            let (line, board) = as_board(content)?;
            match found.replace((line, board)) {
                Some(_) => Err(wrong(line, "a second board starts here, but a board file holds one")),
                None => Ok(()),
            }
        })?;
        let (line, board) =
            found.ok_or_else(|| Error::InvalidArgument("the file is empty: it holds no board".into()))?;
        if form == Some(Form::Matrix)
            && !is_stated
            && board.queens().windows(2).any(|pair| pair[0].row == pair[1].row)
        {
            let cause = "this looks like a 0/1 matrix, but a row has two 1s, so they may be no queens";
            return Err(wrong(line, format!("{cause}: set {option} to matrix if they are, or write a grid")));
        }
        require_diagonals(diagonals, board.excluded().len()).map(|()| board)
    }

    /// Hands each placement to `visit`, until that fails. The file may have any length.
    pub fn placements(
        self,
        mut input: impl Read,
        mut visit: impl FnMut(Placement<'_>) -> Result<()>,
    ) -> Result<()> {
        let (notation, option, is_stated) = (self.notation, self.form_option, self.form.is_some());
        let read = self.read(&mut input, false, &mut |content| match content {
            Content::Listed(numbers, notation, board) => {
                visit(Placement { line: numbers.line, rows: numbers.rows(notation)?, board, notation })
            }
            Content::Misplaced(line, fault) => {
                visit(Placement { line, rows: Err(fault), board: None, notation })
            }
            Content::Drawn(line, board) => {
                if board.queens().is_empty() && !board.blocked().is_empty() && !is_stated {
                    let forms =
                        [(Form::Marks.description(), Form::Marks), ("a board with no queens", Form::Grid)];
                    return Err(doubt(line, option, forms));
                }
                let rows = rows_of_queens(&board, notation)?;
                visit(Placement { line, rows: rows.as_deref().map_err(String::clone), board: None, notation })
            }
        });
        read.map(drop)
    }

    /// Hands all content to `take`, and returns the form, if there is any content.
    fn read(
        self,
        input: &mut dyn Read,
        is_board: bool,
        take: &mut dyn FnMut(Content<'_>) -> Result<()>,
    ) -> Result<Option<Form>> {
        let Self { form: stated, form_option: option, notation, diagonals, notice } = self;
        let mut page = Page::new(Input::new(input)?, take);
        page.notice = notice.map(|notice| notice as &mut dyn FnMut(&str));
        (page.notation, page.is_board) = (notation, is_board);

        let detection = detect(&mut page, stated)?;
        let line = page.input.line;
        let form = match detection {
            Detection::Empty => return page.finish().map(|()| None),
            Detection::Doubtful(forms) => {
                return Err(doubt(line, option, forms.map(|form| (form.description(), form))));
            }
            Detection::Numbers(arrangement) => arrangement.form,
            Detection::Bits => Form::Matrix,
            Detection::Other(form) => form,
        };
        // A list of squares does not say whether they hold queens or are blocked.
        if is_board && stated.is_none() && matches!(form, Form::Lines | Form::Pairs | Form::Chess | Form::Svg)
        {
            let cause = format!("expected a board, but this looks like {}", form.description());
            return Err(wrong(line, format!("{cause}: set {option} to {form} to take its queens as given")));
        }
        let read = match (detection, form) {
            (Detection::Numbers(arrangement), _) => numbers::read(&mut page, arrangement),
            (Detection::Bits, _) => page.read(GridReader::binary()),
            (_, Form::Chess) => page.read(ChessReader::new()),
            (_, Form::Fen) => page.read(FenReader),
            (_, Form::Svg) => page.read(SvgReader),
            (_, Form::Json) => {
                page.notation = if is_board { Notation::default() } else { notation };
                page.read(JsonReader::new(diagonals))
            }
            (_, Form::Csplib) if is_board => {
                csplib::read(&mut page, diagonals).and_then(|board| page.deliver(Content::Drawn(line, board)))
            }
            (_, Form::Csplib) => {
                return Err(wrong(line, "expected a placement, but a CSPLib file states a board"));
            }
            _ => {
                let mark = if form == Form::Marks { Occupant::Queen } else { Occupant::Blocked };
                GridReader::new(&mut page, mark).and_then(|reader| page.read(reader))
            }
        };
        let is_inferred = stated.is_none() && !matches!(form, Form::Json | Form::Svg | Form::Csplib);
        match read {
            Err(Error::InvalidArgument(cause)) if is_inferred && !page.has_taker_failed => {
                let reading = form.description();
                Err(Error::InvalidArgument(format!(
                    "{cause} (read as {reading}; set {option} if it is something else)"
                )))
            }
            read => read.map(|()| Some(form)),
        }
    }
}

/// The error for a file that reads in two ways.
fn doubt(line: u64, option: &str, [(first, a), (second, b)]: [(&str, Form); 2]) -> Error {
    wrong(line, format!("this looks like {first}, but may be {second}: set {option} to {a} or {b}"))
}

fn as_board(content: Content<'_>) -> Result<(u64, Board)> {
    match content {
        Content::Drawn(line, board) => Ok((line, board)),
        Content::Misplaced(line, fault) => Err(Error::OffBoard(format!("line {line}: {fault}"))),
        Content::Listed(numbers, notation, _) => {
            let (line, mut board) = (numbers.line, Board::new(numbers.len() as u32)?);
            let rows = numbers.rows(notation)?.map_err(|fault| wrong(line, fault))?;
            (0..).zip(rows).try_for_each(|(column, &row)| board.add_queen(row, column))?;
            Ok((line, board))
        }
    }
}
