# Compiles the GPU kernels for an H100 and for an AMD card, and prints their registers. None may spill,
# and the model of the H100's speed must have the present length of each loop.
source .ci/tools.sh
[[ $(uname -m) == x86_64 ]] || skip "the tools are pinned for x86-64"
need_debian clang-14 libclc-14 python3-venv
# NVIDIA's assembler, which allots the registers, and its disassembler.
[[ -x $TOOLS/ptxas/bin/pip ]] || python3 -m venv "$TOOLS/ptxas"
"$TOOLS/ptxas/bin/pip" install -q 'nvidia-cuda-nvcc-cu12==12.9.86' 'nvidia-cuda-nvdisasm==13.5.76'
ptxas=$(find "$TOOLS/ptxas" -type f -name ptxas)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernels=src/split/opencl
{
    printf '#define LANES 64\n#define POSES 8\n'
    sed -En 's/^ +([A-Z_]+) = ([0-9]+),/#define \1 \2/p' $kernels/source.rs
    cat $kernels/{sums,lists}.cl
} >"$work/program.cl"

# compile TARGET PROCESSOR LIBRARY OUTPUT
compile() {
    clang-14 -S -O3 -cl-std=CL1.2 -Wall -Wextra -Wno-unused-parameter -Werror -nogpulib -target "$1" "$2" \
        -Xclang -mlink-builtin-bitcode -Xclang "/usr/lib/clc/$3.bc" -o "$work/$4" "$work/program.cl"
}

compile nvptx64--nvidiacl -march=sm_80 nvptx64--nvidiacl nvidia.ptx
"$ptxas" -v -arch=sm_90 -o "$work/nvidia.cubin" "$work/nvidia.ptx" 2>&1 | tee "$work/nvidia.log"
[[ $(grep -c ' 0 bytes spill stores, 0 bytes spill loads' "$work/nvidia.log") == $(grep -c 'spill stores' "$work/nvidia.log") ]]
"$(find "$TOOLS/ptxas" -type f -name nvdisasm)" -c "$work/nvidia.cubin" | awk -f benches/gpu_model/loops.awk >"$work/loops"
sed 's/ .*\t/\t/' benches/gpu_model/loops.tsv | diff - "$work/loops"

compile amdgcn--amdhsa -mcpu=gfx906 amdgcn--amdhsa amd.s
grep -E '^    \.(name|[sv]gpr_(spill_)?count|(group|private)_segment_fixed_size):' "$work/amd.s"
[[ $(grep -c 'vgpr_spill_count: 0$' "$work/amd.s") == 5 ]]
