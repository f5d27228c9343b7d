#!/bin/sh
# Prints the symbols that a shared library exports.
nm -D --defined-only "$1" | cut -d ' ' -f 3 | LC_ALL=C sort
