#!/bin/bash
# Functions for the tests of the header cache, which have one of their own in the current folder.
export ARC_CACHE_DIR=$PWD/cache ARC_CACHE_LOG=1
inputs=$(dirname "${BASH_SOURCE[0]}")

# `fill COMMAND...` gives the command a large file until every parse of that is cached.
fill() {
  for _ in 1 2 3 4 5; do
    "$1" "$inputs/large.cpp" "${@:2}" >/dev/null 2>fill.log || return
    grep -q 'not used' fill.log || return 0
  done
  cat fill.log >&2
  return 1
}

# `alike COMMAND...` fails if the cache changes the command's status, output or messages. It prints the messages.
alike() {
  local status=0
  "$@" >cached.out 2>cached.log || status=$?
  echo "status $status" >>cached.log
  status=0
  ARC_CACHE_DIR=off "$@" >plain.out 2>plain.log || status=$?
  echo "status $status" >>plain.log
  diff cached.out plain.out >&2 && grep -v '^header cache' cached.log | diff - plain.log >&2 && cat cached.log
}
