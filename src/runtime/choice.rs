//! Reads the name of one of a few choices.

use crate::Error;

/// The choice that `text` names, in either letter case.
pub(crate) fn by_name<T: Copy>(
    kind: &str,
    text: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Error> {
    choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name).collect();
        Error::InvalidArgument(format!("unknown {kind} {text:?}: choose from {}", names.join(", ")))
    })
}
