"""Prints a long program of one shape, to see how the rewriter scales.

usage: long_input.py SHAPE COUNT
"""

import sys

FUNCTION = """return n; }}
int f{0}(int n) {{
  arc::id held = vend();
  arc::id __weak watcher = held;
  __autoreleasepool {{
    if (test(held)) return 1;
    n += ^{{ return test(watcher); }}();
  }}
  held = vend();
  n += test(held);"""

NODE = """struct Node : arc::Object {
  Node *init() { return this; }
};
"""
# Clang's own argument-dependent lookup is exponential in these types, so calls are qualified, and `&` is not used.
BOTH = """template <class A, class B> struct Both { A first; B second; };
template <class T> Both<T *, T *> both(T &value) { return {__builtin_addressof(value), __builtin_addressof(value)}; }
template <class T> int count(const T &value) {
  T copy = value;
  return sizeof copy > 0;
}
"""

# What comes first, what is repeated, and what comes last.
SHAPES = {
    "functions": ("", FUNCTION, ""),
    "locals": ("", "arc::id v{0} = vend(); if (test(v{0})) return 1;", ""),
    "else-if": ("if (n) return 1;", "else if (test(vend())) return {0};", ""),
    "plus": ("n = 0", "+ test(vend())", ";"),
    "not": ("n =", "!", "n;"),
    "table": ("static int table[] = {", "-{0},", "};"),
    "dependent-calls": ("auto chain = [](auto node) { return node", "->init()", "; };\nn += test(chain(new Node));"),
    # Each type holds the one before it twice, so written out it would be twice as long.
    "shared-types": (
        "using T0 = Both<arc::id, int>;\nT0 v0{vend(), 0};",
        "using T{1} = Both<T{0} *, T{0} *>; T{1} v{1} = ::both(v{0}); n += ::count(v{1});",
        "",
    ),
    "deduced-types": ("Both<arc::id, int> v0{vend(), 0};", "auto v{1} = ::both(v{0}); n += ::count(v{1});", ""),
    "shared-members": ("using T0 = arc::id;", "using T{1} = Both<T{0}, T{0}>; n += sizeof(T{1}) > 8;", ""),
}
# What a shape needs in front of its function.
DECLARATIONS = {"dependent-calls": NODE, "shared-types": BOTH, "deduced-types": BOTH, "shared-members": BOTH}


def main(shape: str, count: str) -> None:
    start, repeated, end = SHAPES[shape]
    print("#include <arc/arc.h>\narc::id vend();\nbool test(arc::id);")
    print(DECLARATIONS.get(shape, "") + "int f(int n) {", start)
    for index in range(int(count)):
        print(repeated.format(index, index + 1))
    print(end, "return n; }")


if __name__ == "__main__":
    main(*sys.argv[1:])
