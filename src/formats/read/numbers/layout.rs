//! Decides from the first lists of a file what its numbers stand for.

use super::scan::{Event, Scanner};
use crate::formats::Form;
use crate::formats::read::complaint::{quote, refuse};
use crate::formats::read::doubt::either;
use crate::formats::read::input::Input;
use crate::formats::read::look::{entries, fields, ruler};
use crate::formats::read::page::{Content, Page, Wanted};
use crate::formats::read::placement::is_permutation;
use crate::{Error, Result, memory};

/// So many lists are enough to decide by.
const SAMPLED: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Lines, pairs, a matrix or a flat one.
    pub(super) form: Form,
    /// Whether the next line names the columns.
    pub(super) has_header: bool,
    /// Whether the first number of a list only counts the lists.
    pub(super) has_index: bool,
    /// Whether a pair has its column first.
    pub(super) is_swapped: bool,
}

impl Layout {
    /// The layout of the numbers that start on the page's next line, or below it if it `is_caption`.
    pub(super) fn of(page: &mut Page, is_caption: bool) -> Result<Self> {
        let (line, is_board, settings) = (page.input.line, page.is_board(), page.settings);
        let (stated, either) = (settings.form, |forms| either(line, settings.form_option, forms));
        let preview = page.input.preview()?;
        let top = preview.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let ruler = ruler(top).filter(|ruler| stated != Some(Form::Lines) || !ruler.is_numbers);
        let (mut lists, is_nested) = first_lists(if is_caption { &preview[top.len()..] } else { preview })?;

        // A line of numbers that count up is a header, or the placement with all queens on one diagonal.
        let below = lists.get(usize::from(!is_caption)..).unwrap_or_default();
        let (columns, width) = (ruler.map(|ruler| ruler.columns), below.first().map_or(0, Vec::len));
        let mut has_index = columns.is_some_and(|columns| columns + 1 == width)
            && (!top[0].is_ascii_digit() || stated.is_some() || width > 3 && counts_up(below));
        let is_as_wide = !is_caption && columns == Some(width) && width > 2;
        let has_header = is_caption
            || has_index
            || is_as_wide && (stated.is_some() || below.iter().all(|list| is_binary(list)));
        if is_as_wide && !has_header && top.iter().any(|byte| b",;\t".contains(byte)) {
            return Err(either([Form::Table, Form::Lines]));
        }
        lists.drain(..usize::from(has_header && !is_caption));

        let title = page.prose.last().map(|(line, title)| (*line, &title[..]));
        let (header_line, header) = if has_header { Some((line, top)) } else { title }.unzip();
        let (width, seems_indexed) = (lists.first().map_or(0, Vec::len), seems_indexed(&lists)?);
        let names_columns = |text: &&[u8]| width > 0 && (is_caption || entries(text).count() == width);
        let miscounts =
            is_caption && columns.is_some_and(|columns| columns + usize::from(has_index) != width);
        if let Some(text) = header.filter(|it| names_columns(it) && (miscounts || is_out_of_order(it, width)))
        {
            let rule = "the columns must be the queens in order, after an index at most";
            refuse!(header_line.unwrap_or(line), "{} does not fit the numbers below it: {rule}", quote(text));
        } else if stated != Some(Form::Lines) && !(has_header && ruler.is_some()) {
            let has_empty_corner =
                |text: &[u8]| matches!(text, [b',' | b';' | b'\t', ..] | [b'"' | b'\'', b'"' | b'\'', ..]);
            has_index = match header.map(|text| (text, entries(text).count())) {
                Some((text, names)) if names + 1 == width && has_empty_corner(text) => true,
                Some((_, names)) if names == width || names + 1 == width => seems_indexed,
                _ if seems_indexed && lists.len() > 1 && stated.is_none() => {
                    return Err(either([Form::Table, Form::Lines]));
                }
                _ => stated == Some(Form::Table),
            };
        }
        let lists: Vec<_> = lists.iter().map(|list| &list[usize::from(has_index)..]).collect();
        let stated = stated.filter(|&form| form != Form::Table);
        let infer = || form_of(&lists, is_nested, page.size.is_some(), is_board).map_err(either);
        let form = stated.map_or_else(infer, Ok)?;
        if stated.is_none() && form == Form::Lines && is_transposed(&lists)? {
            refuse!(line, "this looks like a placement in each column: write each on a line");
        }
        Ok(Self { form, has_header, has_index, is_swapped: header.is_some_and(names_column_first) })
    }
}

/// The first lists of the text, and whether a bracket closes round any.
fn first_lists(mut text: &[u8]) -> Result<(Vec<Vec<u32>>, bool)> {
    let (mut lists, mut is_nested) = (Vec::new(), false);
    let mut keep = |event: Event, page: &mut Page| {
        page.size = None;
        match event {
            _ if lists.len() == SAMPLED => {}
            Event::List(numbers) => lists.push(memory::copied(&numbers.values)?),
            _ => is_nested |= matches!(event, Event::Bracket),
        }
        Ok(())
    };
    let (settings, mut ignore) = (Default::default(), |_: Content, _| Ok(()));
    let mut trial = Page::new(Input::new(&mut text)?, &settings, Wanted::Placements, &mut ignore);
    match trial.read(Scanner::new(&mut keep, None)) {
        Err(error @ Error::OutOfMemory(_)) => Err(error),
        // The true reading meets any fault of the text again, and reports it with its line.
        _ => Ok((lists, is_nested)),
    }
}

/// Whether the first numbers of the lists count up from 0 or 1.
fn counts_up(lists: &[Vec<u32>]) -> bool {
    let start = lists.first().map_or(0, |list| list[0].min(1));
    lists.iter().zip(start..).all(|(list, index)| list[0] == index)
}

/// Whether the lists make more sense without their first numbers.
fn seems_indexed(lists: &[Vec<u32>]) -> Result<bool> {
    let mut balance = 0;
    for list in lists.iter().filter(|list| list.len() > 3) {
        balance += i32::from(is_permutation(&list[1..])?) - i32::from(is_permutation(list)?);
    }
    let is_matrix = lists.len() > 2 && lists.iter().all(|list| list.len() > 3 && is_binary(&list[1..]));
    Ok((balance > 0 || is_matrix) && counts_up(lists))
}

fn is_binary(list: &[u32]) -> bool {
    list.iter().all(|&value| value <= 1)
}

/// Whether each column of the lists is a permutation, and the lists themselves are not.
fn is_transposed(lists: &[&[u32]]) -> Result<bool> {
    let width = lists.first().map_or(0, |list| list.len());
    let mut is_so = lists.len() >= 4 && lists.iter().all(|list| list.len() == width);
    for index in 0..width {
        is_so = is_so && is_permutation(&lists.iter().map(|list| list[index]).collect::<Vec<_>>())?;
    }
    Ok(is_so && (lists.len() != width || !is_permutation(lists[0])?))
}

/// Whether a header has names such as `q1`, and they are not all of `width` columns in order, but for an index.
fn is_out_of_order(header: &[u8], width: usize) -> bool {
    let numbered = fields(header).filter(|name| matches!(name, [b'A'..=b'z', .., b'0'..=b'9'])).count();
    let after_first = header.splitn(2, |byte| b",;\t".contains(byte)).last().unwrap_or(header);
    let fits = |text| ruler(text).is_some_and(|ruler| (ruler.columns..=ruler.columns + 1).contains(&width));
    numbered >= 3 && !fits(header) && !fits(after_first)
}

fn names_column_first(header: &[u8]) -> bool {
    let header = header.to_ascii_lowercase();
    let mut names =
        fields(&header).skip_while(|name| !matches!(*name, [b'c', b'o', b'l', ..] | b"x" | b"row" | b"y"));
    matches!((names.next(), names.next()), (Some([b'c' | b'x', ..]), Some(b"row" | b"y")))
}

/// The form that the lists have, or the two that they may have. `is_nested` says whether a bracket closes
/// round lists, and `is_sized` whether a line above gives n.
fn form_of(lists: &[&[u32]], is_nested: bool, is_sized: bool, is_board: bool) -> Result<Form, [Form; 2]> {
    let Some(width @ 2..) = lists.first().map(|list| list.len()) else { return Ok(Form::Lines) };
    let values = || lists.iter().copied().flatten().copied();
    let (least, largest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    if width == 2 {
        let ends_with_zeros = lists.iter().all(|list| matches!(list, [_, 0]));
        let has_repeat = lists.get(1) == lists.first();
        return match lists.len() {
            2 if largest <= 1 && is_board => Ok(Form::Matrix),
            2 if largest <= 1 && !has_repeat => Err([Form::Matrix, Form::Lines]),
            _ if is_nested => Ok(Form::Pairs),
            // `1,0;3,0` may be 1 and 3 with decimal commas.
            3.. if largest > 2 && ends_with_zeros => Err([Form::Pairs, Form::Lines]),
            2.. if largest > 2 || is_sized && !has_repeat => Ok(Form::Pairs),
            2.. if !has_repeat => Err([Form::Pairs, Form::Lines]),
            _ => Ok(Form::Lines),
        };
    }
    let most = |is_so: &dyn Fn(&&&[u32]) -> bool| 2 * lists.iter().filter(is_so).count() > lists.len();
    let count = |list: &[u32], wanted: u32| list.iter().filter(|&&value| value == wanted).count();
    // A matrix with a slip in it, or with two other numbers for its cells, must not be taken for placements.
    let is_matrix = most(&|list| is_binary(list) || lists.len() > 1 && 2 * count(list, 0) > list.len())
        || lists.len() >= width && least < largest && values().all(|it| it == least || it == largest);
    let side = width.isqrt();
    let may_be_flat = side > 2 && side * side == width;
    let is_flat = may_be_flat && most(&|list| count(list, 1) == side);
    match lists.len() {
        _ if !is_matrix => Ok(Form::Lines),
        count if is_flat && count == width => Err([Form::Flat, Form::Matrix]),
        _ if is_flat => Ok(Form::Flat),
        1 if may_be_flat => Err([Form::Flat, Form::Lines]),
        1 if width <= 8 || largest == 0 => Ok(Form::Lines),
        _ => Ok(Form::Matrix),
    }
}
