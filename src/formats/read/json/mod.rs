//! The JSON that the command writes. It is parsed as it arrives, since a listing has no size limit.

mod document;
mod feed;
mod keys;
mod values;

use std::cell::{Cell, RefCell};

use serde::de::DeserializeSeed;

use super::complaint::wrong;
use super::look::{Look, look};
use super::page::{FormReader, Page};
use crate::Result;
use document::Documents;
use feed::{Exchange, JsonFeed};

pub(super) struct JsonReader {
    diagonals: Option<usize>,
    noticed: Vec<String>,
}

impl JsonReader {
    /// Only so many of a board's excluded `diagonals` count.
    pub(super) fn new(diagonals: Option<usize>) -> Self {
        Self { diagonals, noticed: Vec::new() }
    }
}

impl FormReader for JsonReader {
    const LINE: &str = "a JSON object";

    fn has_titles(&self) -> bool {
        true
    }

    fn claims(&self, _text: &[u8], look: Look, _depth: usize) -> bool {
        matches!(look, Look::Json | Look::Brackets)
    }

    /// Reads one value, however many lines it has.
    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        let exchange = Exchange { page: RefCell::new(page), failure: Cell::new(None) };
        let mut documents =
            Documents { exchange: &exchange, diagonals: self.diagonals, noticed: &mut self.noticed };
        let mut parser = serde_json::Deserializer::from_reader(JsonFeed::new(&exchange));
        documents.deserialize(&mut parser).map_err(|error| {
            exchange.failure.take().unwrap_or_else(|| {
                // The parser counts its lines from the start of the value.
                let cause = error.to_string();
                wrong(exchange.line(), cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause))
            })
        })?;
        let rest = page.input.ahead()?;
        let is_free = |byte: &&u8| b" \t,;".contains(byte);
        let (free, length) = (rest.iter().take_while(is_free).count(), rest.len());
        page.input.skip(free);
        if free < length && !matches!(look(page.input.ahead()?), Look::Json | Look::Blank) {
            return Err(page.input.unexpected("nothing after the JSON value"));
        }
        Ok(())
    }
}
