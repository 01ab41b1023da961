"""Hovers. A field's bits are worked out by hand from the DBC file's rules."""


def test_the_layout_of_a_big_endian_signal(rich):
    # From bit 19 downward: bits 3..0 of byte 2, and then bits 7..2 of byte 3.
    rich.replace("main.arche", "MOTION.Speed", "MOTION.Slope")
    assert rich.hover("main.arche", "MOTION.Slo|pe") == (
        "```text\nfield MOTION.Slope\n```\n\n"
        "```text\n"
        "type       f64\n"
        "start bit  19\n"
        "length     10 bits, big-endian, signed\n"
        "value      raw × 0.5 - 3\n"
        "range      -200..200\n"
        "unit       deg\n"
        "frame      4 bytes\n"
        "bus        chassis, id 0x120\n"
        "```\n\n"
        "```text\n"
        "bit       7  6  5  4  3  2  1  0\n"
        "byte 2    .  .  .  .  9  8  7  6\n"
        "byte 3    5  4  3  2  1  0  .  .\n"
        "```"
    )


def test_the_layout_of_fields_that_follow_each_other(rich):
    page = rich.hover("data.arche", "pa|ge: u2")
    assert "start bit  18\n" in page  # After 16 bits of `force` and 2 of `mode`.
    assert "byte 2    .  .  .  .  1  0  .  .\n" in page
    assert "sent when  page is 1..2\n" in rich.hover("data.arche", "det|ail")
    assert "checksum   parity\n" in rich.hover("data.arche", "cr|c")
    assert "invalid    raw 65535\n" in rich.hover("main.arche", "MOTION.Spe|ed")
    assert "3  Not available\n" in rich.hover("main.arche", "LAMPS.Sta|nd")


def test_a_message_lists_its_fields(rich):
    page = rich.hover("main.arche", "route BRAKE|_CMD")
    assert "frame   8 bytes\nperiod  20ms\nbus     chassis, id 0x100\n" in page
    assert "force   0      16    Force  N\n" in page


def test_a_field_has_the_frame_of_the_message_that_is_named(editor):
    editor.open("main.arche", "message A { period 10ms; x: u8 }\nmessage B = A\nmetric R: A.x < B.x\n")
    assert "10ms" in editor.hover("main.arche", "A.|x")
    assert "10ms" not in editor.hover("main.arche", "B.|x")


def test_a_title_that_the_line_repeats_is_left_out(editor):
    editor.open("main.arche", "component Lamp { }\ncomponent Flood extends Lamp { }\n")
    assert editor.hover("main.arche", "extends La|mp") == "```arche\ncomponent Lamp\n```"
    assert editor.hover("main.arche", "Flo|od") == "```arche\ncomponent Flood extends Lamp\n```"


def test_values_types_and_docs(rich):
    assert "constant WATCHDOG: duration = 60ms" in rich.hover("main.arche", "wait(WATCH|DOG)")
    assert "How long a command stays fresh" in rich.hover("main.arche", "wait(WATCH|DOG)")
    assert "Its value is 3" in rich.hover("main.arche", "== Au|to")
    assert "local spot: Vec" in rich.hover("main.arche", "= sp|ot.across")
    assert "It receives BRAKE\\_CMD\n\nIt sends STATUS" in rich.hover("main.arche", "bus|_port")
    assert rich.hover("main.arche", "sys|tem Car") is None


def test_a_requirement_has_the_meaning_that_verify_gives(start, rich, archec):
    plain = start(capabilities={})
    plain.open("main.arche")
    for requirement, caret in (("REQ-1", "verifies REQ|-1"), ("CSV-2", "-> CSV|-2"), ("CH-1", "CH|-1")):
        told = archec("verify", "--meaning", requirement, "--json").results[requirement]
        page = plain.hover("main.arche", caret)
        assert f"It means: {told['message']}" in page
        assert "\n".join(line.rstrip() for line in told["details"]).rstrip() in page


def test_prose_is_said_not_to_be_checked(editor):
    editor.open("main.arche", 'requirement R1 { text "Be nice" }\n')
    assert "It is not checked\\: its text is prose" in editor.hover("main.arche", "R|1")


def test_no_meaning_is_made_up_while_there_are_errors(rich):
    rich.replace("main.arche", "part table: Table", "part table: Tabel")
    assert "Its meaning is not shown while the model has errors" in rich.hover("main.arche", "verifies REQ|-1")


def test_a_requirement_is_explained_in_the_system_that_it_speaks_of(editor):
    editor.open(
        "main.arche",
        "component C { var x = 0 }\nsystem One { part a: C }\nsystem Two { part b: C }\nproperty R1: b.x == 0\n",
    )
    assert "In the system Two\\:\n\nIt means" in editor.hover("main.arche", "R|1")


def test_a_user_s_text_is_not_taken_for_markdown(rich):
    assert "Over ground\\, \\*not\\* at the \\<wheel\\>" in rich.hover("main.arche", "MOTION.Spe|ed")
    rich.open("other.arche", '/// ![x](y)\nconst FENCE = "```"\n')
    page = rich.hover("other.arche", "FEN|CE")
    assert '\n````arche\nconst FENCE = "```"\n````\n' in page
    assert "\\!\\[x\\]\\(y\\)" in page
