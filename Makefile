# docs/install.md describes the targets and the variables.
CARGO ?= cargo
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n '/^version = /{s/.*"\(.*\)".*/\1/p;q;}' Cargo.toml)
RELEASE := $(or $(CARGO_TARGET_DIR),target)$(if $(CARGO_BUILD_TARGET),/$(CARGO_BUILD_TARGET))/release

include packaging/shared-library.mk
FORMAT := $(if $(findstring darwin,$(or $(CARGO_BUILD_TARGET),$(shell uname -s | tr A-Z a-z))),apple,elf)
$(foreach name,LINK_NAME SONAME RECORDED_NAME NAME_OPTION,$(eval $(name) := $($(FORMAT)_$(name))))

.PHONY: all library example test slow-test header symbols install install-library install-command uninstall clean
.DELETE_ON_ERROR:
# Cargo builds the library and the command into the same files.
.NOTPARALLEL:

# What gets installed. Make itself tells whether these copies are fresh, so that after `make`,
# `sudo make install` needs no cargo.
STAGE := $(RELEASE)/stage
TARGET_RUSTC := $(or $(RUSTC),rustc) $(addprefix --target ,$(CARGO_BUILD_TARGET))
SOURCES := Makefile packaging/shared-library.mk Cargo.toml Cargo.lock build.rs $(shell find src -type f)

NAMING := NQUEENS_LINK_ARG=-Wl,$(NAME_OPTION),$(RECORDED_NAME)

# On their own, the C libraries spare the command's crates, and the code that only Rust programs can reach.
# Beside the command they come from the build that it needs anyway, so that cargo compiles them once.
LIBRARY_BUILD := rustc --no-default-features --crate-type cdylib,staticlib
all install: LIBRARY_BUILD := build

all: $(STAGE)/nqueens $(STAGE)/libnqueens.a

# The shared and the static library.
library:
	$(NAMING) $(CARGO) $(LIBRARY_BUILD) --release --locked --lib
	ln -sf $(LINK_NAME) "$(RELEASE)/$(SONAME)"

# The static library needs the system libraries of Rust's standard library, which an empty crate lists.
$(STAGE)/libnqueens.a: $(SOURCES)
	$(MAKE) library LIBRARY_BUILD="$(LIBRARY_BUILD)"
	mkdir -p "$(STAGE)"
	$(TARGET_RUSTC) --print cfg >"$(STAGE)/target-properties"
	$(TARGET_RUSTC) - --crate-type staticlib --print native-static-libs="$(STAGE)/system-libraries" -o "$@" </dev/null
	cp "$(RELEASE)/$(LINK_NAME)" "$(RELEASE)/libnqueens.a" "$(STAGE)"

$(STAGE)/nqueens: $(SOURCES)
	$(NAMING) $(CARGO) build --release --locked --bin nqueens
	mkdir -p "$(STAGE)"
	$(RUNNER) "$(RELEASE)/nqueens" man >"$(STAGE)/nqueens.1"
	for shell in bash zsh fish; do \
	    $(RUNNER) "$(RELEASE)/nqueens" completions $$shell >"$(STAGE)/nqueens.$$shell" || exit; done
	cp "$(RELEASE)/nqueens" "$@"

# Any program in examples-c runs with `make example EXAMPLE=name`.
EXAMPLE := count
SOURCE = $(firstword $(wildcard examples-c/$(EXAMPLE).cpp) examples-c/$(EXAMPLE).c)

example: library
	$(if $(filter %.cpp,$(SOURCE)),$(CXX) $(CXXFLAGS),$(CC) $(CFLAGS)) -O2 -Iinclude $(SOURCE) -o "$(RELEASE)/example" \
	    $(LDFLAGS) -L"$(RELEASE)" -lnqueens -Wl,-rpath,"$$(cd "$(RELEASE)" && pwd)"
	"$(RELEASE)/example"

# The unit tests compile the library a second time. They and these targets are left to `make slow-test`.
SLOW_TESTS := gpu long memory memory_limit
QUICK_TESTS := $(filter-out $(SLOW_TESTS),$(notdir $(basename $(wildcard tests/*.rs)) $(patsubst %/main.rs,%,$(wildcard tests/*/main.rs))))

test:
	$(CARGO) test $(addprefix --test ,$(QUICK_TESTS))
	$(CARGO) test --doc

slow-test:
	$(CARGO) test --lib $(addprefix --test ,$(SLOW_TESTS))

# Writes include/nqueens.h from src/ffi.
header:
	$(CARGO) run --locked -p nqueens-header include/nqueens.h

# Adds the library's new exports to the ABI guard's list. It removes none.
symbols: library
	tests/abi/exports.sh "$(RELEASE)/$(LINK_NAME)" | LC_ALL=C sort -u -o tests/abi/symbols.txt - tests/abi/symbols.txt

clean:
	$(CARGO) clean

include packaging/install.mk
