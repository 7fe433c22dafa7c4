import re
import unittest

from builds import Outcome
from generator.markup import File, in_file, reducible, render, twin, without_parentheses
from generator.program import FEATURES, Generated, generate
from reduce import reduce
from sources import files
from verdicts import difference, unbalanced

ALL = frozenset(FEATURES)


class Generator(unittest.TestCase):
    def test_seeds_give_different_programs(self):
        self.assertEqual(len({generate(seed, ALL).marked_text for seed in range(20)}), 20)

    def test_a_feature_can_be_switched_off(self):
        def text(features):
            return "".join(render(generate(seed, features).marked_text) for seed in range(20))

        self.assertIn("^", text(ALL))
        self.assertNotIn("^", text(ALL - {"blocks"}))

    def test_calm_programs_make_fewer_objects_in_their_functions(self):
        def share(is_calm):
            texts = [render(generate(seed, ALL, is_calm).marked_text) for seed in range(20)]
            functions = "".join(text.partition("static void scenario")[0] for text in texts)
            return len(re.findall(r"\b(make|vend)\(", functions)) / functions.count("\n")

        self.assertLess(share(True), share(False) / 2)

    def test_only_needless_parentheses_go(self):
        def bare(text, may_be_comma=False):
            return render(without_parentheses(reducible(text), may_be_comma)).strip()

        self.assertEqual(bare("(a ? f(b, c) : d)"), "a ? f(b, c) : d")
        self.assertEqual(bare("(a, b)", may_be_comma=True), "a, b")
        for needed in ["(a, b)", "(a)(b)", "({ a; })"]:
            self.assertEqual(bare(needed), needed)

    def test_twins(self):
        text = reducible(f"f({twin('this', 'self')});", "g();")
        self.assertEqual((render(text), render(text, for_reference=True)), ("f(this);\n", "f(self);\n"))


class Files(unittest.TestCase):
    def test_each_part_goes_to_its_file(self):
        text = reducible(in_file(File.HEADER, "void f();\n") + in_file(File.OTHER, "void f() {}\n")) + "void g();\n"
        written = files([Generated(0, "void alone();\n", False), Generated(1, text, False)])
        self.assertEqual(set(written), {"main.cpp", "other.cpp", "program1.h"})
        self.assertIn("namespace program1 {\nvoid f();\n}", written["program1.h"])
        self.assertIn('#include "program1.h"\nnamespace program1 {\nvoid f() {}\n}', written["other.cpp"])
        self.assertIn('#include "program1.h"\nnamespace program1 {\nvoid g();\n}', written["main.cpp"])
        self.assertNotIn("program0", written["other.cpp"])

    def test_reduction_drops_a_file(self):
        text = reducible(in_file(File.OTHER, "void f() {}\n")) + reducible(in_file(File.HEADER, "fault();\n")) + "g();\n"
        small = reduce(Generated(0, text, False), lambda programs: ["fault" in p.marked_text for p in programs])
        self.assertEqual(set(files([small])), {"main.cpp", "program0.h"})


class Verdicts(unittest.TestCase):
    def test_every_object_dies_once(self):
        self.assertEqual(unbalanced("make 1 at 5\ndealloc 1\n"), "")
        self.assertIn("dies 0 times", unbalanced("make 1 at 5\n"))
        self.assertIn("dies 2 times", unbalanced("make 1 at 5\ndealloc 1\ndealloc 1\n"))

    def test_order_of_deaths(self):
        wanted, swapped = Outcome("dealloc 1\ndealloc 2\nat 3\n"), Outcome("dealloc 2\ndealloc 1\nat 3\n")
        self.assertIn("line 1", difference(Generated(0, "", False), wanted, swapped))
        self.assertEqual(difference(Generated(0, "", True), wanted, swapped), "")
        self.assertIn("line 2", difference(Generated(0, "", True), wanted, Outcome("dealloc 1\nat 3\ndealloc 2\n")))

    def test_a_trace_that_ends_early(self):
        self.assertIn("(end)", difference(Generated(0, "", False), Outcome("at 1\nat 2\n"), Outcome("at 1\n")))


class Reducer(unittest.TestCase):
    def test_keeps_only_the_fault_and_what_it_needs(self):
        fault = reducible("fault(v1, " + reducible("complicated()", "simple()") + ");\n")
        text = reducible("id v1;\n") + reducible("id v2;\n") + reducible(f"if (v2) {{\n{fault}}}\n")
        small = reduce(Generated(0, text, False), lambda programs: ["fault" in p.marked_text for p in programs])
        self.assertEqual(render(small.marked_text), "id v1;\nfault(v1, simple());\n")


unittest.main()
