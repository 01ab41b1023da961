"""The standard layout, rule by rule. Each expected text is also formatted, and must stay."""

from textwrap import dedent

import pytest


@pytest.fixture
def gives(archec):
    def check(written, expected):
        written, expected = (dedent(text).removeprefix("\n") for text in (written, expected))
        for text in (written, expected):
            run = archec("fmt", "-", input=text.encode())
            assert (run.status, run.stdout) == (0, expected), run.stderr

    return check


SPACING = [
    ("const  A:u8=1+2*3", "const A: u8 = 1 + 2 * 3"),
    ("const A=N-1", "const A = N - 1"),
    ("const A=N -1-(2)-x[0]-3", "const A = N - 1 - (2) - x[0] - 3"),
    ("const A=- 1*- x- - y+~ z", "const A = -1 * -x - -y + ~z"),
    ("const A=- - 1", "const A = - -1"),
    ("const A=1e-5-1", "const A = 1e-5 - 1"),
    ("const A=130km/h/2+9.8m/s^2", "const A = 130km/h / 2 + 9.8m/s^2"),
    ("const A=20ms /N", "const A = 20ms / N"),
    ("const A=20ms/N", "const A = 20ms/N"),  # A unit, whatever the author meant.
    ("const A=a?b?1:2:c<-1?3:4", "const A = a ? b ? 1 : 2 : c < -1 ? 3 : 4"),
    ("const A=[ 1,f ( 2 , x=3 ) , ]", "const A = [1, f(2, x = 3),]"),
    ("const A=a . b [ 1 ] [ 2 ] . `c d`", "const A = a.b[1][2].`c d`"),
    ('const A="a  +  b // c"', 'const A = "a  +  b // c"'),
    ("type T=i8 in - 5 .. N-1", "type T = i8 in -5..N - 1"),
    ("message M{t:u8 offset - 40 big-endian;c:u8 checksum crc8-j1850 data-id 7}",
     "message M { t: u8 offset -40 big-endian; c: u8 checksum crc8-j1850 data-id 7 }"),
    ("message M{t:u8 little-endian}", "message M { t: u8 little-endian }"),
    ("enum E:u2{A,B=3}", "enum E: u2 { A, B = 3 }"),
    ("component C{}", "component C { }"),
    ("component C{in p :can-fd receives A,B stale-after T-1ms}",
     "component C { in p: can-fd receives A, B stale-after T - 1ms }"),
    ("component C{task t (){while(x){await wait (1ms)}}}",
     "component C { task t() { while (x) { await wait(1ms) } } }"),
    ("component C{states{*->A on p.M if not(x)do{x-=1}}}",
     "component C { states { * -> A on p.M if not (x) do { x -= 1 } } }"),
    ("fn f (a:u8)->i8{if(a>0){return-1}else{return(a)}}",
     "fn f(a: u8) -> i8 { if (a > 0) { return -1 } else { return (a) } }"),
    ("system S{link a.x<->b [0].y{latency 1ms .. 2ms}}", "system S { link a.x <-> b[0].y { latency 1ms..2ms } }"),
    ("requirement REQ-1.2{verified-by TP-1 / TC-2,A/B}", "requirement REQ-1.2 { verified-by TP-1/TC-2, A/B }"),
    ("trace satisfies A->R-1,1-2", "trace satisfies A -> R-1, 1-2"),
    ("property R-1 :always(a implies next(b))", "property R-1: always (a implies next (b))"),
    ("property R:c?all i in 0..1:x[i]:y", "property R: c ? all i in 0..1: x[i] : y"),
    ("property R:ctl A [a until b]", "property R: ctl A[a until b]"),
    ("requirement R{property When x , p shall be in A .}", "requirement R { property When x, p shall be in A. }"),
    ("case C{fault stuck p.q f=-1,g=2;at 1ms:wait 2ms}", "case C { fault stuck p.q f = -1, g = 2; at 1ms: wait 2ms }"),
    ("const\u00a0A\t=\u20091", "const A = 1"),
]  # fmt: skip


@pytest.mark.parametrize(("written", "expected"), SPACING)
def test_spacing(gives, written, expected):
    gives(written + "\n", expected + "\n")


@pytest.mark.parametrize(
    "line",
    [
        "property R: next -x > 0 and next - x > 0",
        "fn f() { x = next(1) + next[2] }",
        "case C { expect within LIMIT (a or b) }",
        "case C { expect within (2 * T) (a or b) }",
        "message M { a: i8 range -5..5 }",
        "property A-B: A-B > 0",
    ],
)
def test_a_space_that_decides_the_meaning_stays(gives, line):
    gives(line + "\n", line + "\n")


def test_blocks_are_indented_and_blank_lines_tidied(gives):
    gives(
        "\n\n  component C {\n\nvar x: u8   \n\n\n\n\t\tfn f()\n   {\nif x > 0 {\nx = 1\n\n   } else {\nx = 2\n}\n"
        "if x > 1 { x = 0 }\n        else { x = 3 }\n}\n}",
        """
        component C {
          var x: u8

          fn f()
          {
            if x > 0 {
              x = 1
            } else {
              x = 2
            }
            if x > 1 { x = 0 }
            else { x = 3 }
          }
        }
        """,
    )


INDENTED = """
define moving =
    a > 0 and
    b > 0
const GAINS = [
  1, -2,
  f(3,
      4),
]
while a and
    b {
  property R1: x leads to
      y within
      5ms
  requirement R2 {
    text
        "Some prose."
    satisfied-by A,
        B.f
  }
}
enum When {
  before,
  after
  text
  Later =
      9
}
message M {
  a: u8 invalid 1,
      2..3,
  b: u8,
  c: u8
}
bound M.a in {
  -1
  -2
}
component C {
  in p receives A,
      B
  states {
    state after
    state A
    A -> after on p if x do {
      send(q, M(
        a = 1
      ))
    }
    A ->
        A on p
        else
    A -> since
    A -> A
  }
  protocol {
    alt { send A }
    or { send B }
    opt
    send A
  }
}
case C {
  fault stuck p.q x = 1,
      y = 2
}
deployment {
  route M on b {
    id 0x100,
    extended
  }
}
"""


@pytest.mark.parametrize("margin", ["", "\t", "       "])
def test_only_a_line_that_continues_a_statement_is_indented_twice(gives, margin):
    gives("".join(margin + line.lstrip() + "\n" for line in INDENTED.strip().splitlines()), INDENTED)


def test_after_a_list_s_comma_the_author_s_indentation_decides(gives):
    gives(
        "component C {\n satisfies R1,\n var x: u8\n in p receives A,\n  B stale-after 1s\n}\n",
        "component C {\n  satisfies R1,\n  var x: u8\n  in p receives A,\n      B stale-after 1s\n}\n",
    )


def test_comments_keep_their_text_and_their_lines(gives):
    gives(
        """
           //no space,  two spaces
        component C {// after the brace
        /// Documents  x.
            var x:u8/* why */=/* one */1
              // archec: allow unused-variable
        var y: u8 = f(/* first */1/* last */, 2)
              /*
               * A shape
               *   to keep.
               */
        var z: u8
        // Last in its block.
        }
                // Last in the file.""",
        """
        //no space,  two spaces
        component C { // after the brace
          /// Documents  x.
          var x: u8 /* why */ = /* one */ 1
          // archec: allow unused-variable
          var y: u8 = f(/* first */ 1 /* last */, 2)
          /*
           * A shape
           *   to keep.
           */
          var z: u8
          // Last in its block.
        }
        // Last in the file.
        """,
    )


def test_comments_at_the_ends_of_adjacent_lines_are_aligned(gives):
    long = "const LONG = " + " + ".join(["1000"] * 9)
    gives(
        f"""
        const A = 1 // one,
                    // and more of it
        const Größe = 20°C      // two
        {long}   // too far out

        const B = 2     // alone
        // Of its own.
        const C = 3
        """,
        f"""
        const A = 1        // one,
                           // and more of it
        const Größe = 20°C // two
        {long} // too far out

        const B = 2 // alone
        // Of its own.
        const C = 3
        """,
    )


@pytest.mark.parametrize(("written", "expected"), [("", ""), (" \n\n\t\n", ""), (" // only\n\n", "// only\n")])
def test_a_file_without_declarations(archec, written, expected):
    run = archec("fmt", "-", input=written.encode())
    assert (run.status, run.stdout) == (0, expected)
