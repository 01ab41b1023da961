"""The codecs in C and in Rust give the same bytes, for random layouts with random values, and read the same back."""

import math
import random
import struct
from dataclasses import dataclass

import rust_tools
from c_programs import build, generate, run

MESSAGES = 60
TRIALS = 100

DECLARED = """
enum Gear: u3 { Park, Drive, Reverse = 5 }
enum Side: u1 { Left, Right }
struct Point { x: i7; ok: bool; y: f32 }
fn own_sum(id: u32, length: u8, data: u8[8]) -> u8 { return u8((id + length + data[0] * 3 + data[1]) & 255) }
"""
CHECKSUMS = [
    *("u8 checksum " + name for name in ("xor8", "sum8", "crc8-j1850", "crc8-autosar", "own_sum")),
    "u8 checksum crc8-j1850 data-id 0x1234",
    "u8 checksum crc8-autosar data-id [9, 0x108, 7, 6]",
    "u16 checksum crc16-ccitt data-id 0x4321",
    "u32 checksum crc32",
]


@dataclass
class Scalar:
    """Its place in each language, and how a word of 64 bits is made a value for it."""

    c: str
    rust: str
    kind: str  # "bool", "f32", "f64", an enum's name, or Rust's name of an integer.
    near: float = 100  # How large its reals mostly are.


def integer(dice):
    bits = dice.choice([2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64])
    sign = dice.choice("ui")
    return f"{sign}{bits}", f"{sign}{max(8, 1 << (bits - 1).bit_length())}", bits


def field(dice, name):
    """Gives what follows its name in the model, and its scalars."""
    written, rust, bits = integer(dice)
    order = dice.choice(["", " big-endian"])
    scale = dice.choice([0.1, 0.25, 3, -0.5, 1e-3])
    return dice.choice(
        [
            (written + order, [Scalar(name, name, rust)]),
            (f"{written} in 0..1{order}", [Scalar(name, name, rust)]),
            (f"{written} scale {scale} offset -40{order}", [Scalar(name, name, "f64", abs(scale) * 2**bits)]),
            (f"u8 scale 0.4 in 0..100 invalid 102{order}", [Scalar(name, name, "f64", 110)]),
            (f"f32 scale 2{order}", [Scalar(name, name, "f64")]),
            *((kind + order, [Scalar(name, name, kind)]) for kind in ("bool", "f32", "f64", "Gear", "Side")),
            (
                f"{written}[3]" if bits < 32 else "u5[3]",
                [Scalar(f"{name}.at[{i}]", f"{name}[{i}]", rust if bits < 32 else "u8") for i in range(3)],
            ),
            (
                "Point",
                [
                    Scalar(f"{name}.{member}", f"{name}.{member}", kind)
                    for member, kind in (("x", "i8"), ("ok", "bool"), ("y", "f32"))
                ],
            ),
        ]
    )


def message(dice, number):
    lines, scalars = ["page: u2", "alive: u2 counter"], [Scalar("page", "page", "u8"), Scalar("alive", "alive", "u8")]
    for name in "abcde"[: dice.randint(1, 5)]:
        written, own = field(dice, name)
        lines.append(f"{name}: {written}" + dice.choice(["", "", " when page in 1..2"]))
        scalars += own
    if dice.random() < 0.6:
        written, _, checksum = dice.choice(CHECKSUMS).partition(" ")
        lines.append(f"crc: {written} at 464 {checksum}")
    return f"message M{number} {{ {'; '.join(lines)} }}\n", scalars


def word_for(dice, scalar):
    if scalar.kind in ("f32", "f64"):
        odd = [math.nan, math.inf, -math.inf, -0.0, 1e300, 0.5, -39.95]
        real = dice.choice(odd) if dice.random() < 0.15 else dice.uniform(-scalar.near, scalar.near)
        return struct.unpack("<Q", struct.pack("<d", real))[0]
    return dice.getrandbits(1 if scalar.kind == "Side" else dice.choice([1, 2, 3, 8, 64]))


def in_c(number, text, scalars):
    given = {"bool": "word() & 1", "f32": "(float)real()", "f64": "real()"}
    frame_id = "7u, " if "own_sum" in text else ""
    return f"""static void try_{number}(void) {{
          m{number}_msg_t msg = {{0}};
          uint8_t data[64];
          {"".join(f"msg.{each.c} = {given.get(each.kind, 'word()')};" for each in scalars)}
          printf("%d ", m{number}_in_range(&msg));
          m{number}_count(&msg);
          size_t length = m{number}_encode(&msg, {frame_id}data);
          show(data, length);
          const uint64_t damages = word(), at = word() % length, bits = word();
          if (damages) data[at] ^= (uint8_t)bits;
          if (m{number}_decode(&msg, {frame_id}data, length)) show(data, m{number}_encode(&msg, {frame_id}data));
          puts("");
        }}\n"""


def in_rust(number, text, scalars):
    given = {"bool": "word() & 1 == 1", "f32": "f64::from_bits(word()) as f32", "f64": "f64::from_bits(word())"}
    given |= {name: f"{name}::from_raw(word() as u8)" for name in ("Gear", "Side")}
    frame_id = "7, &Quiet" if "own_sum" in text else ""
    return f"""{number} => {{
          let mut message = M{number}::default();
          {"".join(f"message.{each.rust} = {given.get(each.kind, 'word() as ' + each.kind)};" for each in scalars)}
          print!("{{}} ", u8::from(message.is_in_range()));
          message.count();
          let mut data = message.encode({frame_id});
          show(&data);
          let (damages, at, bits) = (word() != 0, word() as usize % data.len(), word() as u8);
          if damages {{ data[at] ^= bits; }}
          if let Ok(read) = M{number}::decode(&data, {frame_id}) {{ show(&read.encode({frame_id})); }}
        }}\n"""


C_MAIN = r"""
static uint64_t word(void) { unsigned long long read = 0; return scanf("%llu", &read) == 1 ? read : 0; }
static double real(void) { const uint64_t bits = word(); double value; memcpy(&value, &bits, 8); return value; }
static void show(const uint8_t *data, size_t n) { for (size_t i = 0; i < n; i++) printf("%02x", data[i]); printf(" "); }
TRIALS
int main(void) { void (*const all[])(void) = {NAMES}; for (uint64_t n = word(); n > 0; n--) all[word()](); }
"""

RUST_MAIN = """
use model::{messages::*, types::*};
struct Quiet;
impl arche::Host for Quiet { fn fail(&self, error: arche::Error, _: arche::Site) { panic!("{error}") } }
fn show(data: &[u8]) { data.iter().for_each(|byte| print!("{byte:02x}")); print!(" "); }
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut word = || words.next().unwrap();
    for _ in 0..word() { match word() { TRIALS _ => unreachable!() } println!(); }
}
"""


def test_both_give_the_same_bytes_on_random_messages(archec, write, tmp_path, seed=1):
    dice = random.Random(seed)
    messages = [message(dice, number) for number in range(MESSAGES)]
    write("main.arche", DECLARED + "".join(text for text, _ in messages))
    trials = "".join(in_c(number, *each) for number, each in enumerate(messages))
    source = C_MAIN.replace("TRIALS", trials).replace("NAMES", ", ".join(f"try_{n}" for n in range(MESSAGES)))
    c = build(generate(archec, "main.arche", tmp_path, "--defensive"), source)
    workspace = generate(archec, "main.arche", tmp_path, "--defensive", target="embassy")
    trials = "".join(in_rust(number, *each) for number, each in enumerate(messages))
    write("embassy/model/examples/user.rs", RUST_MAIN.replace("TRIALS", trials))
    rust = rust_tools.executables(workspace, "build", "-p", "model", "--example", "user")["user"]

    numbers = [number for number in range(MESSAGES) for _ in range(TRIALS)]
    words = [len(numbers)]
    for number in numbers:
        words += [number, *(word_for(dice, scalar) for scalar in messages[number][1])]
        words += [dice.getrandbits(1), dice.getrandbits(16), dice.getrandbits(8)]
    by_c, by_rust = (run(program, input=" ".join(map(str, words))).stdout.splitlines() for program in (c, rust))
    for number, ours, theirs in zip(numbers, by_c, by_rust, strict=True):
        assert ours == theirs, messages[number][0]
    # Some are out of range, and some are refused for their checksum.
    assert {(line[0], len(line.split())) for line in by_c} == {("0", 2), ("0", 3), ("1", 2), ("1", 3)}
