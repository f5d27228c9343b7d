//! A program can tell from the version which C functions it may call.

#[test]
fn the_list_of_symbols_grows_only_with_the_version() {
    let symbols = include_str!("../abi/symbols.txt").lines().count();
    let prefix = format!("{} ", nqueens::VERSION);
    let declared = include_str!("../abi/versions.txt").lines().find_map(|line| line.strip_prefix(&prefix));
    assert_eq!(
        declared,
        Some(symbols.to_string().as_str()),
        "new symbols need a version that is not released yet, in Cargo.toml and in tests/abi/versions.txt"
    );
}
