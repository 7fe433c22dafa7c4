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

# What comes first, what is repeated, and what comes last.
SHAPES = {
    "functions": ("", FUNCTION, ""),
    "locals": ("", "arc::id v{0} = vend(); if (test(v{0})) return 1;", ""),
    "else-if": ("if (n) return 1;", "else if (test(vend())) return {0};", ""),
    "plus": ("n = 0", "+ test(vend())", ";"),
    "not": ("n =", "!", "n;"),
    "table": ("static int table[] = {", "-{0},", "};"),
}


def main(shape: str, count: str) -> None:
    start, repeated, end = SHAPES[shape]
    print("#include <arc/arc.h>\narc::id vend();\nbool test(arc::id);\nint f(int n) {", start)
    for index in range(int(count)):
        print(repeated.format(index))
    print(end, "return n; }")


if __name__ == "__main__":
    main(*sys.argv[1:])
