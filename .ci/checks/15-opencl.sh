# PoCL runs the GPU back end's kernels on the CPU, so that `make slow-test` skips none of tests/gpu.
source .ci/tools.sh
need_debian pocl-opencl-icd ocl-icd-opencl-dev
