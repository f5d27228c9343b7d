# Under qemu-user, an x86-64 without AVX2 runs the portable kernel, one without AVX-512 runs AVX2, and
# aarch64 runs NEON. LARGEST sets the last n of the plain totals, up to 18.
make -s library
native=${CARGO_TARGET_DIR:-target}/release/libnqueens.a

source tests/platforms/common.sh
need_debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
unset NQUEENS_KERNEL

# emulate KERNEL PROGRAM QEMU... runs the client, and lists in $ran the functions that qemu translated.
ran=$CARGO_TARGET_DIR/functions
emulate() {
    "${@:3}" -d in_asm -D "$ran.log" "$2" "$1" "${LARGEST:-15}"
    sed -n 's/^IN: //p' "$ran.log" | sed 's/\.llvm\..*//' | sort -u | c++filt | sed 's/\[[0-9a-f]*\]//g' >"$ran"
}
has_run() {
    for name in "$@"; do grep -qF "$name" "$ran" || { echo "$name never ran" >&2 && return 1; }; done
}

# On this processor, any other kernel would meet an illegal instruction.
link_statically cc "$native" "$CARGO_TARGET_DIR/x86-client"
emulate portable "$CARGO_TARGET_DIR/x86-client" qemu-x86_64 -cpu qemu64
has_run split::cpu backtrack::blocks

emulate avx2 "$CARGO_TARGET_DIR/x86-client" qemu-x86_64 -cpu max,-avx512f
has_run split::kernel::avx2 backtrack::kernel::avx2

# The v0 names hold a generic function's types, which tell NEON's copy from the portable one.
arm=aarch64-unknown-linux-gnu
RUSTFLAGS='-C symbol-mangling-version=v0 -C linker=aarch64-linux-gnu-gcc' make -s library CARGO_BUILD_TARGET=$arm
link_statically aarch64-linux-gnu-gcc "$CARGO_TARGET_DIR/$arm/release/libnqueens.a" "$CARGO_TARGET_DIR/arm-client"
emulate neon "$CARGO_TARGET_DIR/arm-client" qemu-aarch64 -cpu cortex-a53
has_run split::kernel::neon backtrack::kernel::neon::Neon{Narrow,Wide}
