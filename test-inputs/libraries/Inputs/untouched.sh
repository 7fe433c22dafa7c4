#!/usr/bin/env bash
# usage: untouched.sh PYTHON LIBRARIES.PY NAME
# The library's headers include <arc/arc.h> and are reached by -I. They come out byte for byte, and NAME.cpp runs.
set -euxo pipefail
name=$3
flags=(-std=c++20 -Iinclude -DWITH_OBJECTS)

"$1" "$2" copy "$name" include
cp "$(dirname "$0")"/{"$name.cpp",owner.h} .

arc-rewrite --out-dir out "$name.cpp" -- "${flags[@]}"
grep -q objc_release "out/$name.cpp"
(cd out && find include -type f) >headers
test -s headers
xargs -I{} cmp {} out/{} <headers

# The cache logs each parse. Without objects, neither the compiler's branches nor the output need one.
ARC_CACHE_LOG=1 arc-rewrite include/plain.cpp -o plain.out -- -std=c++20 -Iinclude 2>parses
test "$(grep -cE ': (not )?used' parses)" = 1

arc-c++ --arc-checked "${flags[@]}" "$name.cpp" -o program
./program | FileCheck "$name.cpp" --match-full-lines
