#!/usr/bin/env bash
# usage: holds.sh PROBE-FOLDER LIBRARY-FOLDER PROGRAM FLAGS...
# The program passes with the library as system headers, built by g++, and as the user's own, built by clang++ with -O.
set -euxo pipefail
program=$(dirname "$0")/$3
flags=(--arc-checked -std=c++20 "-I$1" "$program" "${@:4}")

# Compilers ignore -I for /usr/include itself.
mkdir include
ln -s "/usr/include/$2" include/

ARC_CXX=g++ arc-c++ -isystem include "${flags[@]}" -o system
./system | tail -n 1 | grep -x 'all died'
ARC_CXX=clang++-19 arc-c++ -Iinclude -O1 "${flags[@]}" -o user
./user | tail -n 1 | grep -x 'all died'
