CARGO ?= cargo
RELEASE := $(or $(CARGO_TARGET_DIR),target)/release

.PHONY: library example test header

# libnqueens.so and libnqueens.a, without the command's dependencies.
library:
	$(CARGO) build --release --lib --no-default-features

# Any program in examples-c runs with `make example EXAMPLE=name`.
EXAMPLE := count
SOURCE = $(firstword $(wildcard examples-c/$(EXAMPLE).cpp) examples-c/$(EXAMPLE).c)

example: library
	$(if $(filter %.cpp,$(SOURCE)),$(CXX) $(CXXFLAGS),$(CC) $(CFLAGS)) -O2 -Iinclude $(SOURCE) -o "$(RELEASE)/example" \
	    $(LDFLAGS) -L"$(RELEASE)" -lnqueens -Wl,-rpath,"$$(cd "$(RELEASE)" && pwd)"
	"$(RELEASE)/example"

test:
	$(CARGO) test

# Writes include/nqueens.h from src/ffi.
header:
	NQUEENS_WRITE_HEADER=1 $(CARGO) test --test c header::is_fresh
