# Each program in examples-ffi runs against an installed copy. The check of the Python package lints all Python.
source tests/install/common.sh
need_debian pkg-config golang-go libjna-java
command -v javac >/dev/null || need_debian default-jdk-headless
command -v npm >/dev/null || need_debian npm

make -s install-library PREFIX="$work/prefix"
export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig LD_LIBRARY_PATH=$work/prefix/lib
cp -r examples-ffi "$work"
as_expected() { "$@" | diff - ../expected.txt; }

cd "$work/examples-ffi/python"
as_expected python3 example.py

cd ../node
npm install --silent --no-audit --no-fund --no-package-lock
as_expected node example.mjs

cd ../java
javac -Xlint:all,-path -Werror -cp /usr/share/java/jna.jar Example.java
as_expected java -cp /usr/share/java/jna.jar:. Example

cd ../go
# Go's cache would keep the flags of an earlier run's prefix.
export GOCACHE=$work/go-cache
[[ -z $(gofmt -l example.go) ]]
go vet example.go
as_expected go run example.go
