//! The values that flags take.

use std::hash::{BuildHasher, RandomState};
use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::Board;

/// One of the library's choices, by a name that help and completions can show.
pub fn choice<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err = nqueens::Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

pub fn size(text: &str) -> Result<u32, String> {
    match text.trim().replace('_', "").parse() {
        Ok(size) if size <= Board::MAX_SIZE => Ok(size),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err("n is a whole number, 0 or more; a file goes after --board".into())
        }
        _ => Err(format!("the largest board is n = {}", Board::MAX_SIZE)),
    }
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, String> {
    text.trim().replace('_', "").parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!("the largest is 2^{} - 1", 8 * size_of::<T>()),
        _ => "this is a whole number, 0 or more".into(),
    })
}

/// A random seed. It takes all 64 bits, since a sample can reach only as many solutions as there are seeds.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0)
}

#[derive(Clone)]
pub enum Sizes {
    One(u32),
    Range(RangeInclusive<u32>),
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((first, last)) = text.split_once("..=").or_else(|| text.split_once("..")) else {
            return size(text).map(Self::One);
        };
        if first.is_empty() || last.is_empty() {
            return Err("a range needs both ends, such as 4..16".into());
        }
        let range = size(first)?..=size(last)?;
        if range.is_empty() {
            Err("a range starts with its smaller end".into())
        } else {
            Ok(Self::Range(range))
        }
    }
}

/// A number that is not negative, and its unit in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const FORM: &str = "a time is a number of seconds, or a number with ms, s, m, h or d";
    let (number, unit) = quantity(text).ok_or(FORM)?;
    let seconds = match unit.as_str() {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86400.0,
        _ => return Err(FORM),
    };
    Duration::try_from_secs_f64(number * seconds).map_err(|_| "this time is too long")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const FORM: &str = "a size is a number of bytes, or a number with K, M, G or T";
    let (number, unit) = quantity(text).ok_or(FORM)?;
    let shift = match unit.as_str() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(FORM),
    };
    // The library reads 0 as its default, which a tiny limit must not become.
    Ok((number * (1u64 << shift) as f64).ceil() as u64)
}
