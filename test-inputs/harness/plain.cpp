// RUN: %golden
// A file with nothing to manage is its own output.
#include <cstdio>

int main() { std::puts("nothing to count"); }
