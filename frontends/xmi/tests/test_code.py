"""Guards and actions as people type them. Expected values are those of the language that they are typed in."""

import pytest

# Each is run with x = 7 and flag = false.
GUARDS = [
    ("x > 5 && !flag", "", True),
    ("flag || x != 7", "C", False),
    ("!(x > 5 && flag)", "", True),
    ("!flag == flag", "", False),
    ("!!flag", "", False),
    ("self.x = 7 and not self.flag", "OCL", True),
    ("x <> 7\nOR flag = TRUE", "", False),
    ("this->x === 7 /* so */", "", True),
    ("mode == Mode::On", "C++", True),
    ("mode = Off", "", False),
    ("-x % 4 == -3", "C", True),
    ("-x mod 4 == 1", "Arche", True),
    ("x / 2 == 3", "Java", True),
    ("x / 2 == 3.5", "JavaScript", True),
    ("x in 1..9", "", True),
    ("x < 1.5e+1", "", True),
    ("[x > 0]", "", True),
    ("(x & 2) == 2 && x > 0.5", "C", True),
    ("x & 2 == 2", "Python", True),
]
ACTIONS = [
    ("x++", "", 8),
    ("--x; this.x--;", "", 5),
    ("x := x + 2", "", 9),
    ("x *= 1 + 1\nx -= 1", "", 13),
    ("if (x > 5 && !flag) x = 1; else x = 2;", "C", 1),
    ("if (flag)\n  x++;\nelse\n  x--;\nx += 10;", "C", 16),
    ("if (flag) x = 1; x++;", "C", 8),
    ("if (flag) { x = 1; } else if (x == 7) { x = 2; } // two", "", 2),
    ("int half = x / 2; x = half;", "Java", 3),
    ("double y = x; if (y / 2 > 3) x = 0;", "C", 0),
    ("for i in 1..3 { x += i }", "Arche", 13),
    ("x = twice(x)", "", 14),
    ("this.x *= 2; ++this.x;", "Java", 15),
]
NO_GUARDS = [
    "the door is shut",
    "y > 5",
    "x + 1",
    "flag > Mode.Broken",
    "x ^ 2 > 9",
    "ready()",
    '"quoted"',
    "always flag",
]
NO_ACTIONS = ["open the door", "y = 1", "flag = 2.5", "x = 1; beep()", "x == 1", "send a to nowhere", "while (flag) {}"]


@pytest.fixture
def each_on_its_number(u, machine):
    """A machine whose nth transition is taken by `put(n)`, from a state that sets x to 7."""

    def make(details):
        literals = [u.element("ownedLiteral", "EnumerationLiteral", name) for name in ("Off", "On")]
        parameters = (
            u.typed("ownedParameter", "v", "Integer"),
            u.typed("ownedParameter", "", "Integer", direction="return"),
        )
        members = [
            u.attribute("mode", "Mode", initial="On"),
            u.element("ownedOperation", "Operation", "twice", *parameters, method="body"),
            u.element("ownedBehavior", "OpaqueBehavior", "body", "<body>return 2 * v;</body>"),
        ]
        contents = [u.start("A"), u.state("A", entry="x = 7")]
        for n, detail in enumerate(details):
            contents += [u.states(f"Try{n} Did{n}"), u.go("A", f"Try{n}", on="put", guard=f"n == {n}")]
            contents += [u.go(f"Try{n}", f"Did{n}", on="a", **detail)]
            contents += [u.go(f"{state}{n}", "A", on="b") for state in ("Try", "Did")]
        return machine(*contents, members=members, beside=[u.packaged("Enumeration", "Mode", *literals)])

    return make


def test_guards(each_on_its_number):
    m = each_on_its_number([{"guard": text, "language": language} for text, language, _ in GUARDS])
    assert m.warnings("kept-as-words") == []
    m.passes(
        "\n".join(f"!put({n}); !a; expect m in {'Did' if row[2] else 'Try'}{n}; !b" for n, row in enumerate(GUARDS))
    )


def test_actions(each_on_its_number):
    m = each_on_its_number([{"do": text, "language": language} for text, language, _ in ACTIONS])
    assert m.warnings("kept-as-words") == []
    m.passes("\n".join(f"!put({n}); !a; expect m.x == {row[2]}; !b" for n, row in enumerate(ACTIONS)))


def test_what_does_not_read_resolve_or_fit_is_kept_as_words(each_on_its_number):
    m = each_on_its_number([{"do": text} for text in NO_ACTIONS] + [{"guard": text} for text in NO_GUARDS])
    assert sorted(each.split(" as ")[0] for each in m.warnings("kept-as-words")) == [
        f"kept {len(NO_ACTIONS)} actions",
        f"kept {len(NO_GUARDS)} guards",
    ]
    assert all(text in m.text for text in NO_ACTIONS + NO_GUARDS[:6])
    m.passes("\n".join(f"!put({n}); !a; expect m.x == 7; !b" for n in range(len(NO_ACTIONS))))


@pytest.mark.parametrize(
    ("role", "text", "language"),
    [
        ("guard", "x == 16 // 2", "Python"),
        ("guard", "x & 2 == 2", "C"),
        ("guard", "x == 010", "C"),
        ("guard", "x > 5 -- 3", "OCL"),
        ("guard", "this.n > 0", "Java"),
        ("do", "x = 7 // 2", "Python"),
        ("do", "log = --x;", "C"),
        ("do", "int x = 5; this.x = x;", "Java"),
        ("do", "x = 5; self.x = x + 1", "Python"),
    ],
)
def test_what_arche_would_read_otherwise_is_kept_as_words(u, machine, role, text, language):
    m = machine(u.start("A"), u.state("A"), u.go("A", "A", on="put", language=language, **{role: text}))
    [warning] = m.warnings("kept-as-words")
    assert text in warning


def test_a_field_hides_an_attribute_and_this_reaches_past_it(u, machine):
    way = u.go("A", "A", on="put", guard="n != this.n", do="this.n = n; log++;", language="Java")
    m = machine(u.start("A"), u.state("A"), way, members=[u.attribute("n", id="own", initial=0)])
    m.passes("!put(5); expect m.n == 5; !put(5); expect m.log == 1; !put(6); expect m.n == 6 and m.log == 2")


def test_a_method_whose_parameter_hides_an_attribute_is_not_misread(u, machine):
    parameter = u.typed("ownedParameter", "x", "Integer", id="given")
    setter = u.element("ownedOperation", "Operation", "set", parameter, method="body")
    body = u.element("ownedBehavior", "OpaqueBehavior", "body", "<body>log = this.x;</body>")
    m = machine(u.start("A"), u.state("A"), members=[setter, body])
    assert m.skipped("OpaqueBehavior", "a method") == 1


@pytest.mark.parametrize(("first", "language", "x"), [("x = 1", "C", None), ("x = 1", "Java", 1), ("", "Java", 2)])
def test_bodies_are_alternatives_only_in_different_languages(u, machine, first, language, x):
    bodies = f"<language>C</language><language>{language}</language><body>{first}</body><body>x = 2</body>"
    m = machine(u.start("A"), u.state("A"), u.go("A", "A", u.element("effect", "OpaqueBehavior", "", bodies), on="a"))
    assert len(m.warnings("kept-as-words")) == (x is None)
    m.passes(f"!a; expect m.x == {x or 0}")


def test_an_activity_in_a_row_runs_and_one_that_branches_is_words(u, machine):
    def activity(name, *edges):
        value = u.element("argument", "ValuePin", "", u.code("value", "OpaqueExpression", "x + 1"))
        nodes = [
            u.element("node", "SendSignalAction", "", value, id=f"{name}2", signal="put", onPort="out"),
            u.element("node", "OpaqueAction", "", "<body>x += 4</body>", id=f"{name}1"),
            u.element("node", "InitialNode", id=f"{name}0"),
        ]
        flows = [u.element("edge", "ControlFlow", source=name + a, target=name + b) for a, b in edges]
        return u.element("effect", "Activity", name, *nodes, *flows)

    m = machine(
        u.start("A"),
        u.state("A"),
        u.go("A", "A", activity("Row", "01", "12"), on="a"),
        u.go("A", "A", activity("Branching", "01", "02"), on="b"),
        u.go("A", "A", u.element("effect", "Activity", "x = 0; send put(9) to out"), on="c"),
        members=[u.port("out", "put")],
    )
    m.passes("!a; expect put.n == 5; !b; expect m.x == 4; !c; expect put.n == 9 and m.x == 0")
    assert "kept 1 action as words (`Branching`)" in m.warnings("kept-as-words")[0]


def test_a_warning_is_at_the_line_of_its_element(u, machine):
    m = machine(u.start("A"), u.state("A"), u.go("A", "A", on="a", do="sing"))
    [line] = [each["line"] for each in m.run.diagnostics if each["code"] == "kept-as-words"]
    assert m.path.read_text().splitlines()[line - 1].startswith("<effect ")
