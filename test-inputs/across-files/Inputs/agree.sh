#!/usr/bin/env bash
# usage: agree.sh TEST FLAGS...
# The linker keeps the first copy of an instantiation that it meets, so the objects are linked in both orders.
set -euxo pipefail
test=$1
flags=(-std=c++20 -Wall -Wextra -Werror "${@:2}")

check() {
  export ARC_CXX=$1
  arc-c++ "${flags[@]}" "${@:2}" -c managed.cpp plain.cpp
  for order in "managed.o plain.o" "plain.o managed.o"; do
    read -ra objects <<<"$order"
    arc-c++ "${flags[@]}" "${@:2}" "${objects[@]}" -o program
    ./program | FileCheck "$test" --match-full-lines --implicit-check-not='{{.}}'
  done
}

check g++
check clang++-19
check g++ -O2 -flto -Wodr
check clang++-19 -O2 -flto -Wodr
