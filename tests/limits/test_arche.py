"""The limits of an Arche model."""

from limiting import Limit, each, in_thousands, nest, trials_of


def machine(states):
    return f"message M\ncomponent C {{ in i receives M; states {{\n{states}\n}} }}"


def imports(count):
    return {"main.arche": each(count - 1, 'import "empty.arche" as p#'), "empty.arche": ""}


def tree(count):
    """A definition `d` that has that many definitions below it, written out."""
    doubling = each(40, "define d@ = d# or d#").splitlines()
    parts = []
    for level in reversed(range(40)):
        while count >= 2 ** (level + 1) - 1:
            count -= 2 ** (level + 1) - 1
            parts.append(level)
    lines = ["message M", "define d0 = M", *doubling[: parts[0]]]
    return "\n".join([*lines, "define d = " + " or ".join(f"d{level}" for level in parts)])


def sum_of(terms):
    """A balanced sum of about that many terms."""
    return "M.value" if terms < 3 else f"({sum_of(terms // 2)} + {sum_of(terms // 2)})"


def function_of(steps):
    return f"fn f() -> u8 {{ for i in 1..{steps} {{ }}; return 1 }}\nconst C = f()"


def calls(depth):
    return each(depth - 1, "fn f#(x: u8) -> u8 { return f@(x) }") + (
        f"\nfn f{depth - 1}(x: u8) -> u8 {{ return x }}\nconst C = f0(1)"
    )


TestLimits = trials_of(
    [
        Limit(
            "nested blocks", 200, lambda n: "const C = " + nest(n - 1, "(", "1", ")"), "nested more", 10**6, "syntax"
        ),
        Limit("terms in one chain", 1000, lambda n: "const C = 1" + " + 1" * (n - 1), "chains more", 10**6, "syntax"),
        Limit(
            "states made by one",
            10_000,
            lambda n: machine(f"state {each(n // 2 + n % 2, 'S#', ', ')} {{ state A }}"),
            "declares more",
            10**5,
            "syntax",
        ),
        Limit("imported files", 10_000, imports, "imports add up", 10**5, "too-many-imports"),
        Limit("items in an array", 65_536, lambda n: f"type T = u8[{n}]", "65536", 2**62, "out-of-range"),
        Limit("values in one type", 65_536, lambda n: f"struct S {{ {in_thousands(n, 'f#: u8[%]')} }}", "hold", 10**8),
        Limit(
            "messages in a link's queue",
            65_536,
            lambda n: (
                "message M\ncomponent C { in i receives M; out o sends M }\n"
                f"system S {{ part a, b: C; link a.o -> b.i {{ queue {n} }} }}"
            ),
            "65536",
            2**62,
            "out-of-range",
        ),
        Limit(
            "parts or regions in one array",
            4096,
            lambda n: f"component C\nsystem S {{ part p[{n}]: C }}",
            "4096",
            2**62,
            "out-of-range",
        ),
        Limit(
            "passes of a `for`",
            4096,
            lambda n: f"message M: u16\nmetric R: all i in 1..{n}: M.value != i",
            "4096",
            2**62,
        ),
        Limit(
            "parts in a system",
            200_000,
            lambda n: f"component C\nsystem S {{\n{in_thousands(n, 'part p#[%]: C')}\n}}",
            "200000 parts",
            10**8,
        ),
        Limit(
            "states in a machine",
            200_000,
            lambda n: machine(in_thousands(n // 2 + 1, "region R#[%] { state S }")),
            "200000 states",
            10**8,
            is_cheap=False,
        ),
        Limit(
            "transitions in a machine",
            200_000,
            lambda n: machine("state A, B\n" + in_thousands(n, "for i in 0..$ { A -> B on M }")),
            "200000 transitions",
            10**8,
            is_cheap=False,
        ),
        Limit("types in types", 100, lambda n: "type T0 = u8\n" + each(n, "struct T@ { a: T# }"), "nest", 10**4),
        Limit(
            "parts in parts",
            100,
            lambda n: (
                "component C0\n" + each(n - 1, "component C@ { part p: C# }") + f"\nsystem S {{ part p: C{n - 1} }}"
            ),
            "parts in parts",
            10**4,
        ),
        Limit("bases", 100, lambda n: "component C0\n" + each(n, "component C@ extends C#"), "`extends`", 10**4),
        Limit(
            "an expression with the definitions",
            1500,
            lambda n: each(n // 2, "const C# = C@") + f"\nconst C{n // 2} = 1",
            "nests more",
            10**5,
            is_exact=False,
        ),
        Limit("definitions that one", 100_000, tree, "uses of definitions", 2**40),
        Limit(
            "terms that one operator repeats",
            100_000,
            lambda n: f"message M: u8\nmetric R: {sum_of(n)} in 0..1",
            "one operator repeats",
            400_000,
            is_exact=False,
        ),
        Limit(
            "expressions and values in a system",
            8_000_000,
            lambda n: "type T = u8[50000]\ncomponent C {\n" + each(n // 50_000, "var v#: T") + "\n}",
            "written out",
            10**9,
            is_exact=False,
        ),
        Limit(
            "a duration", 50, lambda n: f"message M {{ period {n * 365 * 24}h }}", "fifty years", 250, "out-of-range"
        ),
        Limit("steps of one", 4_000_000, function_of, "too many steps", 10**15, "bad-constant", is_exact=False),
        Limit("calls in calls", 48, calls, "too many steps", 500, "bad-constant"),
    ]
)
