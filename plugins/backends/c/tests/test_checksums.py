"""Counters and checksums in the codecs, against published check values and against replay."""

import random

import pytest
from c_programs import build, generate, run

# Of the bytes "123456789", from the catalogue of CRC algorithms; the first two are worked out by hand.
CHECK_VALUES = {
    "xor8": (8, 0x31),
    "sum8": (8, 0xDD),
    "crc8-j1850": (8, 0x4B),
    "crc8-autosar": (8, 0xDF),
    "crc16-ccitt": (16, 0x29B1),
    "crc32": (32, 0xCBF43926),
}


def test_each_algorithm_gives_its_check_value(archec, write, tmp_path):
    model, code = "", ""
    for i, (name, (bits, _)) in enumerate(CHECK_VALUES.items()):
        model += f"message M{i} {{ text: u8[9]; crc: u{bits} checksum {name} }}\n"
        code += f"""{{ m{i}_msg_t msg = {{0}}; uint8_t data[64]; memcpy(&msg.text, "123456789", 9);
            const size_t n = m{i}_encode(&msg, data);
            if (m{i}_decode(&msg, data, n)) printf("%lu\\n", (unsigned long)msg.crc); }}"""
    folder = generate(archec, write("main.arche", model), tmp_path)
    found = run(build(folder, f"int main(void) {{ {code} }}")).stdout.split()
    assert list(map(int, found)) == [value for _, value in CHECK_VALUES.values()]


@pytest.mark.parametrize(
    ("fields", "id_argument"),
    [
        ("crc: u8 checksum crc8-j1850 data-id 0x1234; alive: u4 counter 0..14; rest: u4; x: u16", ""),
        ("x: u16; alive: u2 counter; crc: u8 at 24 checksum crc8-autosar data-id [9, 8, 7, 6]; size 8", ""),
        ("crc: u16 at 7 big-endian checksum crc16-ccitt; x: u16 at 16; alive: u8 counter", ""),
        ("x: u16; alive: u4 counter 1..5; crc: u4 checksum nibbles", "0x123u, "),
    ],
)
def test_replay_accepts_what_is_encoded_and_both_notice_damage(archec, write, tmp_path, fields, id_argument):
    write(
        "main.arche",
        f"""fn nibbles(id: u32, length: u8, data: u8[8]) -> u8 {{
          return u8((id + length + data[0] + (data[0] >> 4) + data[1] + data[2]) & 15)
        }}
        message M {{ {fields} }}
        deployment {{ bus b: can; route M on b {{ id 0x123 }} }}""",
    )
    values = ", ".join(map(str, random.Random(1).sample(range(65536), 40)))
    source = f"""int main(void) {{
          static const uint16_t values[] = {{{values}}};
          m_msg_t msg = {{0}};
          for (int i = 0; i < 40; i++) {{
            uint8_t data[M_LENGTH];
            msg.x = values[i];
            m_count(&msg);
            const size_t n = m_encode(&msg, {id_argument}data);
            if (i == 39) data[1] ^= 1u;
            printf("(%d.0) can0 123#", i);
            for (size_t k = 0; k < n; k++) printf("%02X", data[k]);
            puts("");
            fprintf(stderr, "%d", m_intact({id_argument}data, n));
          }}
        }}"""
    done = run(build(generate(archec, "main.arche", tmp_path), source))
    results = archec("replay", "main.arche", write("c.log", done.stdout), "--json").results
    assert done.stderr == "1" * 39 + "0"
    assert (results["checksum M.crc"]["violations"], results["checksum M.crc"]["first"]) == (1, 39)
    assert results["counter M.alive"]["verdict"] == "pass"
