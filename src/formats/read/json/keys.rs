//! The keys of an object, and what is a slip for one.

/// Those that say something of the board or its solutions.
pub(super) const KEYS: [&str; 8] =
    ["n", "queens", "blocked", "excluded", "one_based", "per_row", "solution", "solutions"];

/// Those with which the command gives a result.
pub(super) const RESULT_KEYS: [&str; 11] = [
    "count",
    "fundamental",
    "half_turn",
    "quarter_turn",
    "complete",
    "shard",
    "subtotal",
    "plan",
    "per_square",
    "seed",
    "skip",
];

/// Other words for a key, as letters alone.
const SYNONYMS: [(&str, &str); 6] = [
    ("init", "queens"),
    ("given", "queens"),
    ("givenqueens", "queens"),
    ("diags", "excluded"),
    ("zerobased", "one_based"),
    ("percolumn", "per_row"),
];

/// The key that an unknown one was probably meant to be.
pub(super) fn meant(unknown: &str) -> Option<&'static str> {
    let letters = |key: &str| key.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<_>>();
    let typed = letters(unknown);
    let is_near = |key: &&str| {
        let key = letters(key);
        let slips = if key.len() == 1 { 0 } else { 1 + usize::from(key.first() == typed.first()) };
        is_within(&typed, &key, slips)
    };
    let synonym = || SYNONYMS.into_iter().find(|(word, _)| word.as_bytes() == typed).map(|(_, key)| key);
    // Such as `blocked_squares`.
    let extended =
        || ["queens", "blocked", "excluded"].into_iter().find(|key| typed.starts_with(key.as_bytes()));
    KEYS.into_iter().find(is_near).or_else(synonym).or_else(extended)
}

/// Whether so many letters added, dropped, changed or swapped turn one word into the other.
fn is_within(a: &[u8], b: &[u8], slips: usize) -> bool {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same..], &b[same..]);
    if a.is_empty() || b.is_empty() || slips == 0 {
        return a.len().max(b.len()) <= slips && (a.is_empty() || b.is_empty());
    }
    let is_swap = matches!((a, b), ([p, q, ..], [r, s, ..]) if p == s && q == r);
    let steps = [(1, 0), (0, 1), (1, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    steps.into_iter().any(|(from_a, from_b)| is_within(&a[from_a..], &b[from_b..], slips - 1))
}
