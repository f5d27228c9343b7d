//! Settles the form of a file from its first lines.

use super::complaint::{quote, wrong};
use super::look::{Look, assignment, fields, is_bits, is_digits, look, ruler};
use super::numbers::{self, Arrangement, Judgement};
use super::page::Page;
use crate::Result;
use crate::formats::Form;

/// How the rest of a file is read.
pub(super) enum Detection {
    /// It holds nothing but titles, comments and the like.
    Empty,
    Numbers(Arrangement),
    /// A 0/1 matrix with no separators.
    Bits,
    /// A form that is not made of numbers.
    Other(Form),
    /// It reads as either form.
    Doubtful([Form; 2]),
}

/// Consumes what stands above the content, and says what that is. A `stated` form settles any doubt.
pub(super) fn detect(page: &mut Page<'_>, stated: Option<Form>) -> Result<Detection> {
    if !skip_heading(page, stated)? {
        return Ok(Detection::Empty);
    }
    let line = page.input.line;
    let preview = page.input.preview()?;
    let solid = |index| solid_lines(preview).filter(|&(_, look)| look != Look::Brackets).nth(index);
    let (first, second) = (solid(0), solid(1));
    let (text, look) = first.unwrap_or((&[], Look::Grid));
    let below = second.map(|(_, look)| look);
    // `x,y` or `q1,q2,q3` above numbers names their columns.
    let is_caption = below == Some(Look::Numbers)
        && (ruler(text).is_some_and(|ruler| !ruler.is_numbers) || look == Look::Grid && is_letters(text));
    let is_ruled_grid = ruler(text).is_some()
        && below != Some(Look::Numbers)
        && solid_lines(preview).skip(1).any(|(text, look)| look == Look::Grid || is_empty_numbered_row(text));
    let is_object =
        preview.iter().find(|byte| !b" \t\n[".contains(byte)) == Some(&b'{') && text.contains(&b':');

    let form = match (stated, look) {
        (None | Some(Form::Matrix), _) if is_bit_matrix(preview) => return Ok(Detection::Bits),
        (Some(form), _) => form,
        _ if is_object => Form::Json,
        _ if is_ruled_grid => Form::Grid,
        _ if is_caption => Form::Lines,
        (_, Look::Json) => Form::Json,
        (_, Look::Svg) => Form::Svg,
        (_, Look::Csplib) => Form::Csplib,
        (_, Look::Fen) => Form::Fen,
        (_, Look::Chess) => Form::Chess,
        (_, Look::Grid) => Form::Grid,
        // Read as queens, a misspelt list of blocked squares would change the board.
        _ if page.is_board && assignment(text).is_some() => {
            return Err(wrong(line, format!("{} is no statement of a CSPLib file", quote(text))));
        }
        _ => Form::Lines,
    };
    Ok(match form {
        Form::Lines | Form::Table | Form::Pairs | Form::Matrix | Form::Flat => {
            match numbers::judge(page, stated, is_caption)? {
                Judgement::Clear(arrangement) => Detection::Numbers(arrangement),
                Judgement::Doubtful(forms) => Detection::Doubtful(forms),
            }
        }
        Form::Grid | Form::Marks if is_ruled_grid => {
            skip_ruler(page)?;
            Detection::Other(form)
        }
        _ => Detection::Other(form),
    })
}

/// Consumes titles, comments, rules and a size. Says whether anything follows them.
fn skip_heading(page: &mut Page<'_>, stated: Option<Form>) -> Result<bool> {
    while page.has_line()? {
        let preview = page.input.preview()?;
        let mut lines = preview.split(|&byte| byte == b'\n');
        let text = lines.next().unwrap_or_default();
        match look(text) {
            Look::Blank if !text.contains(&b'\t') || !text.trim_ascii().is_empty() => {
                _ = page.input.take_line()?
            }
            // Above a grid, or with nothing below them, these may be its empty rows.
            Look::Blank | Look::Rule => {
                let mut looks = lines.map(look).enumerate();
                match looks.find(|(_, look)| !matches!(look, Look::Blank | Look::Rule)) {
                    None | Some((_, Look::Grid | Look::Brackets)) => return Ok(true),
                    Some((count, _)) => (0..=count).try_for_each(|_| page.input.take_line().map(drop))?,
                }
            }
            Look::Number(_) if is_bit_matrix(preview) => return Ok(true),
            Look::Number(number) if number == i64::from(page.notation.first()) => {
                let is_size = page.is_board && stated != Some(Form::Lines)
                    || solid_lines(preview).nth(1).is_some_and(|(_, look)| look == Look::Grid);
                if !is_size || !page.read_margin(Look::Number(number))? {
                    return Ok(true);
                }
            }
            look if !page.read_margin(look)? => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

fn skip_ruler(page: &mut Page<'_>) -> Result<()> {
    while page.has_line()? && ruler(page.input.take_line()?).is_none() {}
    Ok(())
}

/// The lines that are not blank and no rule.
fn solid_lines(text: &[u8]) -> impl Iterator<Item = (&[u8], Look)> {
    let lines = text.split(|&byte| byte == b'\n').map(|line| (line, look(line)));
    lines.filter(|(_, look)| !matches!(look, Look::Blank | Look::Rule))
}

/// Whether it starts with two rows of bits, so that `1000` is no size.
fn is_bit_matrix(text: &[u8]) -> bool {
    let mut rows = solid_lines(text).map(|(line, _)| line.trim_ascii());
    matches!((rows.next(), rows.next()), (Some(a), Some(b)) if is_bits(a) && is_bits(b) && (a.len() == b.len() || a[0] == b'0'))
}

/// `x,y`.
fn is_letters(line: &[u8]) -> bool {
    fields(line).all(|field| field.iter().all(u8::is_ascii_alphabetic)) && !line.contains(&b'Q')
}

/// `3,,,,`.
fn is_empty_numbered_row(line: &[u8]) -> bool {
    line.len() > 2
        && line[0].is_ascii_digit()
        && line.ends_with(b",,")
        && fields(line).all(is_digits)
        && fields(line).count() == 1
}
