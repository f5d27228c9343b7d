#!/usr/bin/env bash
# Runs the client on 32-bit x86 Linux under qemu-user, and on 64-bit Windows under Wine, where it is linked
# both ways through CMake. It builds Rust's standard library for each, which takes too long for .ci/run.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/platforms/common.sh
need_debian qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross gcc-mingw-w64-x86-64-win32 wine wine64 cmake

# add_standard_library TARGET installs one beside the others.
add_standard_library() {
    local library=$TOOLS/rust/lib/rustlib/$1/lib source=$TOOLS/rust/lib/rustlib/src/rust/library build=$TOOLS/std-$1 object
    [[ -d $library ]] && return 0
    export RUSTC_BOOTSTRAP=1
    rm -rf "$build"
    cargo new --lib --vcs none "$build"
    (cd "$build" && CARGO_TARGET_DIR=target cargo build --release -Zbuild-std --target "$1")
    mkdir -p "$library"
    cp "$build/target/$1/release/deps/"*.rlib "$library"
    for object in rsbegin rsend; do
        rustc --target "$1" --emit obj -o "$library/$object.o" "$source/rtstartup/$object.rs"
    done
    unset RUSTC_BOOTSTRAP
    rm -rf "$build"
}

x86=i686-unknown-linux-gnu
add_standard_library $x86
CARGO_TARGET_I686_UNKNOWN_LINUX_GNU_LINKER=i686-linux-gnu-gcc make -s library CARGO_BUILD_TARGET=$x86
link_statically i686-linux-gnu-gcc "$CARGO_TARGET_DIR/$x86/release/libnqueens.a" "$CARGO_TARGET_DIR/i686-client"
qemu-i386 "$CARGO_TARGET_DIR/i686-client" portable "${LARGEST:-15}"

windows=$CARGO_TARGET_DIR/windows
add_standard_library x86_64-pc-windows-gnu
cmake -S tests/platforms -B "$windows" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DNQUEENS_RUST_TARGET=x86_64-pc-windows-gnu -DNQUEENS_CARGO_TARGET_DIR="$CARGO_TARGET_DIR" >/dev/null
cmake --build "$windows" >/dev/null
export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all,err+module WINEDLLOVERRIDES='mscoree,mshtml=' WINEPATH=$windows/nqueens NQUEENS_KERNEL=avx2
for library in nqueens static; do
    wine "$windows/client-$library.exe" avx2 "${LARGEST:-15}"
done

lint --target $x86 --no-default-features
