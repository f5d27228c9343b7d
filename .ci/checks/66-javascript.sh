# Lints the npm package and the page, installs the packed package outside the checkout, and tests that copy:
# against the native command, under Vite, and in Chromium.
source .ci/tools.sh
root=$PWD
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT

command -v npm >/dev/null || need_debian npm
need_debian chromium &
installing=$!

# This builds the command with the features that `make test` has built already.
[[ -v NQUEENS ]] || cargo test --quiet --no-run --test command &
building=$!
export NQUEENS=${NQUEENS:-$(realpath -m "${CARGO_TARGET_DIR:-target}/debug/nqueens")}

# The oldest Rust that Cargo.toml allows, without its dependencies, which are a second C compiler.
rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
need_conda rust-wasm --no-deps rust="$rust" rust-std-{x86_64-unknown-linux-gnu,wasm32-unknown-unknown}="$rust"
export PATH=$TOOLS/rust-wasm/bin:$PATH CARGO_TARGET_DIR=$root/js/target CARGO_TERM_QUIET=true

cd js
npm ci --silent --no-audit --no-fund
npm pack --silent --pack-destination "$work"

lint() {
    cargo fmt --check -p engine -p bindgen
    local wasm=(--locked --release --target wasm32-unknown-unknown -- -D warnings)
    cargo clippy -p engine "${wasm[@]}"
    cargo clippy --manifest-path ../Cargo.toml --lib --no-default-features "${wasm[@]}"
    npm run --silent lint
}

test_installed() {
    mkdir "$work/js"
    cp -r tests site "$work/js"
    cp -r ../docs "$work"
    cd "$work/js"
    echo '{ "type": "module" }' >package.json
    npm install --silent --offline --no-audit --no-fund ../nqueens-fast-*.tgz
    ln -s "$root"/js/node_modules/{playwright-core,typescript,vite} node_modules
    node --test --test-concurrency=2 --test-reporter=spec tests/*.test.js
}

lint &
linting=$!
wait "$installing"
wait "$building"
diff <(node -p 'require("./package.json").version') <("$NQUEENS" --version | cut -d ' ' -f 2)
test_installed
wait "$linting"
