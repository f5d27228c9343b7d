//! Numbers and lists, taken from the parser as they come.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

use crate::Diagonal;
use crate::formats::read::look::whole_number;

/// A whole number of at most 15 digits, so that sums of two cannot overflow. `3.0` and `"3"` are 3.
#[derive(Clone, Copy, Default)]
pub(super) struct WholeNumber(pub(super) i64);

impl<'de> Deserialize<'de> for WholeNumber {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for WholeNumber {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a whole number")
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        if value <= u32::MAX.into() { Ok(Self(value as i64)) } else { self.visit_f64(value as f64) }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        match value {
            _ if value.abs() >= 1e15 => Err(E::custom(format_args!("the number {value:e} is too large"))),
            _ if value.fract() != 0.0 => Err(E::custom(format_args!("{value} is not a whole number"))),
            _ => Ok(Self(value as i64)),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        self.visit_f64(whole_number(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))?)
    }
}

/// Reads a list's items, whose types only it knows.
pub(super) trait ListReader {
    const EXPECTED: &str;
    fn read<'de, A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error>;
}

/// A list for a [`ListReader`]. `null` is none.
pub(super) struct JsonList<R>(pub(super) R);

impl<'de, R: ListReader> DeserializeSeed<'de> for JsonList<R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de, R: ListReader> Visitor<'de> for JsonList<R> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(R::EXPECTED)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        self.0.read(items)
    }
}

/// The visitor that makes a `T`.
struct MakerOf<T>(PhantomData<T>);

pub(super) struct JsonSquare(pub(super) [i64; 2]);

impl<'de> Deserialize<'de> for JsonSquare {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_seq(MakerOf::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for MakerOf<JsonSquare> {
    type Value = JsonSquare;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a pair such as [1, 2]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<JsonSquare, A::Error> {
        let no_pair = || de::Error::custom("a square is a pair such as [1, 2]");
        let WholeNumber(row) = items.next_element()?.ok_or_else(no_pair)?;
        let WholeNumber(column) = items.next_element()?.ok_or_else(no_pair)?;
        items.next_element::<IgnoredAny>()?.map_or(Ok(JsonSquare([row, column])), |_| Err(no_pair()))
    }
}

pub(super) struct JsonDiagonal(pub(super) Diagonal);

impl<'de> Deserialize<'de> for JsonDiagonal {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(MakerOf::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for MakerOf<JsonDiagonal> {
    type Value = JsonDiagonal;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"a diagonal such as {"sum": 3}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<JsonDiagonal, A::Error> {
        let no_diagonal = || de::Error::custom("a diagonal has either a sum or a difference");
        let diagonal = match members.next_entry::<String, WholeNumber>()? {
            Some((key, WholeNumber(sum))) if key == "sum" => Diagonal::Sum(sum),
            Some((key, WholeNumber(difference))) if key == "difference" => Diagonal::Difference(difference),
            _ => return Err(no_diagonal()),
        };
        members.next_key::<IgnoredAny>()?.map_or(Ok(JsonDiagonal(diagonal)), |_| Err(no_diagonal()))
    }
}
