"""A model that only calculates: every operator on every kind of number, with stores that need not fit."""

WHOLE = ["u1", "u7", "u8", "u16", "u31", "u32", "u33", "u63", "u64", "i2", "i8", "i16", "i32", "i33", "i64"]
RANGED = ["u8 in 1..9", "i8 in -3..3", "u8 in 0..63", "i16 in -900..-5", "u32 in 70000..4000000000"]
REAL = ["f32", "f64", "f32 in -2.5..1000", "f64 in 0..1"]
SCALED = ["u8 scale 0.5 offset -40", "i16 scale 0.01", "u32 scale -1e-3 offset 7"]
NUMBERS = [0, 1, 2, 3, 7, 31, 32, 63, 64, 255, 256, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**53 + 1, 2**63 - 1]
REALS = ["0.0", "0.5", "-1.5", "0.1", "1e-310", "3.0e38", "1e300", "9007199254740993.0", "16777217.0"]


class Sums:
    def __init__(self, dice):
        self.dice = dice
        self.wholes = [f"w{i}" for i in range(len(WHOLE + RANGED))]
        self.reals = [f"r{i}" for i in range(len(REAL + SCALED))]

    def pick(self, *makers):
        return self.dice.choice(makers)()

    def constant(self):
        return f"({self.dice.choice(['', '', '-'])}{self.dice.choice(NUMBERS)})"

    def whole(self, depth):
        """It always reads an input, since an error among constants would be one of the model."""
        if depth == 0:
            return self.dice.choice(self.wholes)

        def inner():
            return self.whole(self.dice.randrange(depth))

        def either():
            return self.pick(inner, inner, self.constant)

        return self.pick(
            lambda: f"({inner()} {self.dice.choice('+-*&|^')} {either()})",
            lambda: f"({either()} {self.dice.choice(['+', '-', '*', '/', 'mod', '<<', '>>'])} {inner()})",
            lambda: (
                f"({inner()} {self.dice.choice(['/', 'mod', '<<', '>>'])} {self.dice.choice([1, 3, 8, 31, 33, 63])})"
            ),
            lambda: f"{self.dice.choice(['-', 'abs'])}({inner()})",
            lambda: f"{self.dice.choice(['min', 'max'])}({inner()}, {either()})",
            lambda: f"clamp({inner()}, {inner()}, {either()})",
            lambda: f"{self.dice.choice(WHOLE)}({self.pick(inner, lambda: self.real(depth - 1))})",
            lambda: f"({self.truth(depth - 1)} ? {either()} : {either()})",
            lambda: f"table[{inner()}]",
        )

    def real(self, depth):
        if depth == 0:
            return self.dice.choice(self.reals)

        def inner():
            return self.real(self.dice.randrange(depth))

        def any_number():
            return self.pick(inner, lambda: self.whole(depth - 1), lambda: f"({self.dice.choice(REALS)})")

        return self.pick(
            lambda: f"({inner()} {self.dice.choice(['+', '-', '*', '/', 'mod'])} {any_number()})",
            lambda: f"({any_number()} {self.dice.choice(['-', '/', 'mod'])} {inner()})",
            lambda: f"{self.dice.choice(['-', 'abs', 'sqrt', 'f32'])}({inner()})",
            lambda: f"{self.dice.choice(['min', 'max'])}({inner()}, {any_number()})",
            lambda: f"{self.dice.choice(['f32', 'f64'])}({self.whole(depth - 1)})",
            lambda: f"({self.truth(depth - 1)} ? {inner()} : {any_number()})",
        )

    def truth(self, depth):
        def number():
            return self.pick(lambda: self.whole(depth), lambda: self.whole(depth), lambda: self.real(depth))

        def comparison():
            sign = self.dice.choice(["==", "!=", "<", "<=", ">", ">="])
            return f"({number()} {sign} {self.pick(number, self.constant)})"

        return self.pick(
            comparison,
            comparison,
            lambda: f"({comparison()} {self.dice.choice(['and', 'or', 'and not'])} {comparison()})",
            lambda: f"isfinite({self.real(depth)})",
        )


def model_of_sums(dice, count=60):
    sums = Sums(dice)
    fields = zip(sums.wholes + sums.reals, WHOLE + RANGED + REAL + SCALED, strict=True)
    variables, actions = "", ""
    for i in range(count):
        kind, value = dice.choice([(WHOLE + RANGED, sums.whole)] * 3 + [(REAL, sums.real), (["bool"], sums.truth)])
        variables += f"  var v{i}: {dice.choice(kind)}\n"
        actions += f"    v{i} = {value(dice.randrange(3))}; print({value(dice.randrange(1, 4))})\n"
    sent = ", ".join(sums.real(1) for _ in SCALED)
    return f"""message IN {{ {"; ".join(f"{name}: {kind}" for name, kind in fields)} }}
message OUT {{ {"; ".join(f"s{i}: {kind}" for i, kind in enumerate(SCALED))}; narrow: i5 }}
component Sums {{
  in i receives IN
  out o sends OUT
  var table: i16[3] = [-300, 0, 7]
{variables}  on IN {{
{actions}    send(o, OUT({sent}, {sums.whole(1)}))
  }}
}}
system S {{ part sums: Sums }}
"""
