//! A board as JSON.

use serde_json::{Map, Value, json};

use crate::formats::Notation;
use crate::{Board, Diagonal, Square};

/// The members that state `board`, to which a result can be added.
/// Empty lists and the default numbering are left out.
pub fn json_object(board: &Board, notation: Notation) -> Map<String, Value> {
    let squares = |all: &[Square]| -> Value {
        all.iter().map(|at| json!([at.row + notation.first(), at.column + notation.first()])).collect()
    };
    let diagonal = |&diagonal: &Diagonal| match notation.diagonal(diagonal) {
        Diagonal::Sum(sum) => json!({"sum": sum}),
        Diagonal::Difference(difference) => json!({"difference": difference}),
    };
    let members = [
        ("n", board.size().into()),
        ("one_based", notation.one_based.into()),
        ("per_row", notation.per_row.into()),
        ("queens", squares(board.queens())),
        ("blocked", squares(board.blocked())),
        ("excluded", board.excluded().iter().map(diagonal).collect()),
    ];
    let is_said = |value: &Value| *value != false && *value != json!([]);
    members.into_iter().filter(|(_, value)| is_said(value)).map(|(key, value)| (key.into(), value)).collect()
}

/// The members of a JSON object that state `board`, without the braces, so that a result can follow:
/// `"n":8,"queens":[[3,3]]`. Empty lists and the default numbering are left out.
pub(super) fn json_fields(board: &Board, notation: Notation) -> String {
    let mut fields = format!("\"n\":{}", board.size());
    for (key, is_set) in [("one_based", notation.one_based), ("per_row", notation.per_row)] {
        if is_set {
            fields += &format!(",\"{key}\":true");
        }
    }
    let square = |at: &Square| format!("[{},{}]", at.row + notation.first(), at.column + notation.first());
    let diagonal = |&diagonal: &Diagonal| match notation.diagonal(diagonal) {
        Diagonal::Sum(sum) => format!("{{\"sum\":{sum}}}"),
        Diagonal::Difference(difference) => format!("{{\"difference\":{difference}}}"),
    };
    push_list(&mut fields, "queens", board.queens().iter().map(square));
    push_list(&mut fields, "blocked", board.blocked().iter().map(square));
    push_list(&mut fields, "excluded", board.excluded().iter().map(diagonal));
    fields
}

fn push_list(fields: &mut String, key: &str, mut items: impl Iterator<Item = String>) {
    if let Some(first) = items.next() {
        *fields += &format!(",\"{key}\":[{first}");
        items.for_each(|item| fields.extend([",", &item]));
        fields.push(']');
    }
}
