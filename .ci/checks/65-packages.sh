# The packaged crate builds and counts, and so does the repository from a git URL: as a command, as a
# Cargo dependency and through CMake's FetchContent.
source tests/install/common.sh
need_debian cmake

make_repository
cd "$work/repository"
# Cargo's own trial build leaves out the command, which the next lines build.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo package --locked --no-default-features -p nqueens-fast
crate=$(cargo pkgid -p nqueens-fast | sed 's/.*[#@]/nqueens-fast-/')
cd "$work"
tar -xf "$CARGO_TARGET_DIR/package/$crate.crate"
cargo install --locked --path "$crate" --root from-crate
[[ $(from-crate/bin/nqueens count 10) == 724 ]]
diff -r "$root/include" "$crate/include"

cargo install --locked --git "$url" nqueens-fast --root from-git
[[ $(from-git/bin/nqueens count 10) == 724 ]]

cargo new --vcs none user
echo "nqueens-fast = { git = \"$url\", default-features = false }" >>user/Cargo.toml
# The versions that are built already.
cp "$root/Cargo.lock" user
cat >user/src/main.rs <<'END'
fn main() -> nqueens::Result<()> {
    println!("{}", nqueens::count(&nqueens::Board::new(10)?, &nqueens::Options::new())?);
    Ok(())
}
END
[[ $(cd user && cargo run --release) == 724 ]]

cmake_project fetching-user -DURL="$url" -DNQUEENS_CARGO_TARGET_DIR="$CARGO_TARGET_DIR"
