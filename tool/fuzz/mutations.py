"""Faults to plant in the rewriter's output, each of which the comparison must notice."""

import re
from collections.abc import Callable

STAND_INS = """
template <class T> arc::detail::Value<T> unchanged(const T &value) { return value; }
template <class... T> void ignored(const T &...) {}
"""

#: A runtime call, and what stands in for it.
MUTATIONS = {
    "objc_release": "ignored",
    "objc_retain": "unchanged",
    "objc_retainAutoreleasedReturnValue": "unchanged",
    "objc_autoreleaseReturnValue": "unchanged",
    "objc_retainBlock": "objc_retain",
    "objc_autoreleasePoolPop": "ignored",
    "objc_destroyWeak": "ignored",
}


def mutation(call: str) -> Callable[[str], str]:
    """Changes the generated programs, and not the support header that is written above them."""

    def mutate(output: str) -> str:
        header, start, programs = output.partition("namespace program")
        return header + STAND_INS + start + re.sub(rf"\b{call}\(", MUTATIONS[call] + "(", programs)

    return mutate
