# `make install` gives a tree that works through pkg-config and CMake, also after a move, and
# `make uninstall` removes it.
source tests/install/common.sh
need_debian cmake pkg-config man-db

# The library is compiled once, for the command and for itself.
CARGO_TERM_QUIET=false CARGO_TERM_COLOR=never make -s 2>&1 | tee "$work/make.log"
(($(grep -c "Compiling nqueens-fast" "$work/make.log") <= 1))
version=$("$CARGO_TARGET_DIR/release/stage/nqueens" --version | cut -d ' ' -f 2)

# As under sudo: no cargo, and a strict umask.
as_root() { (umask 077 && PATH=/usr/bin:/bin make -s CARGO=false RUSTC=false "$@"); }
files() { (cd "$1" && find . ! -type d | LC_ALL=C sort); }

as_root install PREFIX=/opt/nq DESTDIR="$work/stage"
diff <(files "$work/stage/opt/nq") <(LC_ALL=C sort <<END
./bin/nqueens
$(find ./include -type f)
./lib/cmake/nqueens/nqueens-config-version.cmake
./lib/cmake/nqueens/nqueens-config.cmake
./lib/libnqueens.a
./lib/libnqueens.so
./lib/libnqueens.so.0
./lib/libnqueens.so.$version
./lib/pkgconfig/nqueens.pc
./share/bash-completion/completions/nqueens
./share/fish/vendor_completions.d/nqueens.fish
./share/man/man1/nqueens.1
./share/zsh/site-functions/_nqueens
END
)
[[ -z $(find "$work/stage" ! -perm -o+r) ]]
if grep -r "$work" "$work/stage/opt/nq/lib/"{cmake,pkgconfig}; then exit 1; fi
if make -s install PREFIX=relative DESTDIR="$work/" 2>/dev/null; then exit 1; fi

moved=$work/moved
mv "$work/stage/opt/nq" "$moved"
[[ $("$moved/bin/nqueens" count 10) == 724 ]]
man -l "$moved/share/man/man1/nqueens.1" | grep 'nqueens count' >/dev/null
(source "$moved/share/bash-completion/completions/nqueens" && complete -p nqueens >/dev/null)
[[ $(PKG_CONFIG_PATH=$moved/lib/pkgconfig pkg-config --define-prefix --variable=libdir nqueens) == "$moved/lib" ]]
cmake_project moved-user -DCMAKE_PREFIX_PATH="$moved"

# A deeper library folder, as on Debian, and a space in the prefix.
prefix="$work/my prefix"
layout=(PREFIX="$prefix" LIBDIR="$prefix/lib/$(cc -print-multiarch)")
as_root install "${layout[@]}"
cmake_project multiarch-user -DCMAKE_PREFIX_PATH="$prefix"

export PKG_CONFIG_PATH=${layout[1]#*=}/pkgconfig
[[ $(pkg-config --modversion nqueens) == "$version" ]]
eval "cc examples-c/count.c -o '$work/shared' $(pkg-config --cflags --libs nqueens)"
# The linker warns of the name look-ups in Rust's standard library, which nqueens never calls.
eval "cc -static examples-c/count.c -o '$work/static' $(pkg-config --static --cflags --libs nqueens)" 2>/dev/null
eval "cc examples-c/count.c -o '$work/mixed' $(pkg-config --static --cflags --libs nqueens | sed 's/-lnqueens/-l:libnqueens.a/')"
needs_shared_library "$work/shared"
LD_LIBRARY_PATH=${layout[1]#*=} prints count.c "$work/shared"

touch "$prefix/include/other.h"
as_root uninstall "${layout[@]}"
[[ $(files "$prefix") == ./include/other.h ]]
prints count.c "$work/static"
prints count.c "$work/mixed"

# The files for macOS, made around this system's library, tell a program's loader where to look.
apple=$work/apple/x86_64-apple-darwin/release/stage
mkdir -p "$apple"
cp "$CARGO_TARGET_DIR"/release/stage/{libnqueens.a,system-libraries,target-properties} "$apple"
cp "$CARGO_TARGET_DIR/release/stage/libnqueens.so" "$apple/libnqueens.dylib"
as_root install-library CARGO_TARGET_DIR="$work/apple" CARGO_BUILD_TARGET=x86_64-apple-darwin PREFIX="$work/mac"
[[ -f $work/mac/lib/libnqueens.0.dylib ]]
[[ $(PKG_CONFIG_PATH=$work/mac/lib/pkgconfig pkg-config --libs nqueens) == *"-Wl,-rpath,$work/mac/lib"* ]]
grep -qF 'IMPORTED_SONAME "@rpath/libnqueens.0.dylib"' "$work/mac/lib/cmake/nqueens/nqueens-config.cmake"

# CMake asks cargo for the architecture that a Mac project wants, or refuses. A script stands in for Apple's rustc.
printf '#!/bin/sh\necho -lSystem >system-libraries\n' >"$work/rustc"
chmod +x "$work/rustc"
configure_for_mac() {
    rm -rf "$work/mac-build"
    cmake -B "$work/mac-build" -DCMAKE_SYSTEM_NAME=Darwin -DNQUEENS_RUSTC="$work/rustc" -DCMAKE_OSX_ARCHITECTURES="$1" "${@:2}" 2>&1
}
for pair in arm64:aarch64 x86_64:x86_64; do
    configure_for_mac "${pair%:*}" >/dev/null
    grep -rqF -- "--target ${pair#*:}-apple-darwin" "$work/mac-build"
done
[[ $(configure_for_mac 'arm64;x86_64') == *'one architecture at a time'* ]]
[[ $(configure_for_mac arm64 -DNQUEENS_RUST_TARGET=x86_64-apple-darwin) == *'NQUEENS_RUST_TARGET is x86_64'* ]]
