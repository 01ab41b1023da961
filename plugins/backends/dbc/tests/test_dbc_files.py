"""cantools, the generated C, and `archec decode` on the model and on the written file must read frames alike."""

import json
import math
import subprocess
import tempfile
from pathlib import Path

import c_programs
import pytest

LAYOUTS = """
enum Mode: u2 { Off, Manual, Auto = 3 }
struct Pair { a: u4; b: bool[2]; mode: Mode }
/// Asks for a force.
message PLAIN {
  period 20ms
  /// At the caliper.
  force: u16 in 0..12000N
  mode: Mode
  on: bool
  trim: i5
  temp: u8 scale 0.5 offset -40 unit "°C" in -40..80
  falling: i12 scale -0.001 offset 1e-7
}
message MOTOROLA { size 8; a: u12 at 7 big-endian; b: i11 big-endian; c: u3 at 24; d: i17 at 46 big-endian scale 0.25 }
message REALS { single: f32; double: f64; turned: f32 big-endian scale 2 offset 1 }
message WIDE { period 2500us; odd: u3; large: u64; signed: i64 }
message NESTED { pairs: Pair[2]; levels: u8[3] scale 0.5 }
message SIMPLE { page: u2; first: i8 at 8 when page in 0..0; second: u16 at 8 when page in 1..1 }
message EXTENDED {
  page: u4
  low: u8 at 8 when page in 0..2
  inner: u2 at 8 when page in 3..4
  deep: i9 at 16 when inner in 1..3
  other: u2 at 32
  beside: u8 at 40 when other in 2..2
}
message EMPTY
deployment {
  bus body: can { bitrate 250000; channel "can0" }
  bus fast: can-fd { channel "can1" }
  route PLAIN on body { id 0x100 }
  route MOTOROLA on body { id 0x100; extended }
  route NESTED on body { id 0x7FF }
  route SIMPLE on body { id 0 }
  route EXTENDED on body { id 0x1FFFFFFF; extended }
  route EMPTY on body { id 5 }
  route REALS on fast { id 0x100 }
  route WIDE on fast { id 0x101; extended }
}
"""


def on_body(text, *messages):
    routes = "".join(f"route {message} on body {{ id {number} }}\n" for number, message in enumerate(messages, 1))
    return f"{text}\ndeployment {{\nbus body: can\n{routes}}}\n"


@pytest.fixture(scope="session")
def cantools(python_with):
    command = [python_with("bench"), Path(__file__).with_name("cantools_view.py")]

    def read(*files):
        paths = "\n".join(map(str, files))
        return json.loads(subprocess.run(command, input=paths, stdout=subprocess.PIPE, text=True, check=True).stdout)

    return read


@pytest.fixture
def generate(archec, write, tmp_path):
    """Gives a run with the `files` that are there afterwards, by bus."""

    def run(model, output="generated"):
        path = model if isinstance(model, Path) else write("main.arche", model)
        done = archec("gen", path, "--target", "dbc", "-o", output, "--json")
        done.files = {file.stem: file for file in sorted((tmp_path / output / "dbc").glob("*.dbc"))}
        return done

    return run


@pytest.fixture
def body(generate, cantools):
    """Gives the run, and what strict cantools makes of `body.dbc`."""

    def run(model):
        done = generate(model)
        assert done.status == 0, done.diagnostics
        (view,) = cantools(done.files["body"])
        assert view["complaint"] is None
        return done, view

    return run


def flat(value, path=""):
    if not isinstance(value, (dict, list)):
        return {path: int(value) if isinstance(value, bool) else value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, item in items for name, leaf in flat(item, f"{path}_{key}" if path else key).items()}


def shortened(fields, message):
    """Only a multiplexer loses its long name."""
    multiplexers = {signal["multiplexer_signal"] for signal in message["signals"].values()}
    lost = {name for name in fields if name not in message["signals"] and name[:32] in multiplexers}
    return {name[:32] if name in lost else name: value for name, value in fields.items()}


def alike(found, wanted):
    if isinstance(found, int) and isinstance(wanted, int):
        return found == wanted
    return math.isclose(found, wanted, rel_tol=1e-9, abs_tol=1e-9) or (math.isnan(found) and math.isnan(wanted))


@pytest.fixture
def compare(archec, write, tmp_path):
    """Has all four readers decode cantools' random frames, and gives how many values they agreed on."""

    def decoded(model, log):
        run = archec("decode", model, log)
        assert run.status == 0, run.stderr
        return [(line["message"], flat(line["fields"])) for line in map(json.loads, run.stdout.splitlines())]

    def by_c(model, frames, lines, overlap):
        """It must read what cantools does, and encode that to a frame that says the same."""
        codecs = c_programs.Codecs(c_programs.generate(archec, model, Path(tempfile.mkdtemp(dir=tmp_path))))
        chosen = [i for i, (name, _, frame) in enumerate(frames) if codecs.knows(name) and "values" in frame]
        agreed, encoded = 0, []
        for i, (found, data) in zip(
            chosen, codecs.read((frames[i][0], frames[i][2]["data"]) for i in chosen), strict=True
        ):
            names = [c_programs.plain(signal) for signal in frames[i][1]["signals"]]
            for signal, value in frames[i][2]["values"].items():
                name = c_programs.plain(signal)
                # A word of C's own, such as `double`, gets a number.
                member = name + "2" if name not in found and name + "2" not in names else name
                if member in found and names.count(name) == 1:
                    assert alike(found[member], value), (model, frames[i][0], signal)
                    agreed += 1
            encoded.append(lines[i] | {"data": data})
        if overlap or not chosen:
            return agreed
        before, after = (
            decoded(model, write("encoded.jsonl", "".join(json.dumps(line) + "\n" for line in those)))
            for those in ([lines[i] for i in chosen], encoded)
        )
        for (name, first), (_, second) in zip(before, after, strict=True):
            changed = {signal for signal, value in first.items() if not alike(second[signal], value)}
            assert changed <= {"crc"}, (model, name, first, second)  # That is worked out anew.
        return agreed

    def run(model, file, view, channel="can0"):
        frames = [(name, message, frame) for name, message in view["messages"].items() for frame in message["frames"]]
        lines = [
            {"t": 0, "channel": channel, "id": it["frame_id"], "extended": it["is_extended_frame"], "fd": it["is_fd"]}
            | {"data": frame["data"]}
            for _, it, frame in frames
        ]
        log = write("frames.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
        by_model = [(name, shortened(fields, view["messages"][name])) for name, fields in decoded(model, log)]
        assert json.dumps(decoded(file, log)) == json.dumps(by_model), file
        agreed = 0
        for (name, _, frame), (found_name, found) in zip(frames, by_model, strict=True):
            if "refused" in frame and view["complaint"]:
                continue
            assert (found_name, set(found)) == (name, set(frame["values"])), (file, frame)
            assert all(alike(found[signal], value) for signal, value in frame["values"].items()), (file, frame, found)
            agreed += len(found)
        return min(agreed, by_c(model, frames, lines, view["complaint"]))

    return run


def warnings_of(run):
    return [found["message"] for found in run.diagnostics if found["code"] == "left-out-of-dbc"]


@pytest.mark.parametrize(("bus", "channel", "messages"), [("body", "can0", 6), ("fast", "can1", 2)])
def test_all_readers_agree_on_each_kind_of_layout(generate, cantools, compare, tmp_path, bus, channel, messages):
    run = generate(LAYOUTS)
    assert (run.status, run.codes, list(run.files)) == (0, [], ["body", "fast"])
    (view,) = cantools(run.files[bus])
    assert (view["complaint"], len(view["messages"])) == (None, messages)
    assert compare(tmp_path / "main.arche", run.files[bus], view, channel) > 50


def test_what_decoding_does_not_show(generate, cantools):
    run = generate(LAYOUTS)
    slow, fast = cantools(run.files["body"], run.files["fast"])
    plain, wide = slow["messages"]["PLAIN"], fast["messages"]["WIDE"]
    force, temp = plain["signals"]["force"], plain["signals"]["temp"]
    assert (slow["bus"]["name"], slow["bus"]["baudrate"], fast["bus"]["baudrate"]) == ("body", 250000, None)
    assert (plain["cycle_time"], plain["is_fd"], plain["comment"]) == (20, False, "Asks for a force.")
    assert (force["minimum"], force["maximum"], force["unit"], force["comment"]) == (0, 12000, "N", "At the caliper.")
    assert (temp["minimum"], temp["maximum"], temp["unit"]) == (-40, 80, "°C")
    assert plain["signals"]["trim"]["maximum"] is None
    modes = {"0": "Off", "1": "Manual", "3": "Auto"}
    assert plain["signals"]["mode"]["labels"] == modes
    assert slow["messages"]["NESTED"]["signals"]["pairs_1_mode"]["labels"] == modes
    assert slow["messages"]["NESTED"]["cycle_time"] is None
    # Its 131 bits take 17 bytes, and the next length of CAN FD is 20.
    assert (wide["cycle_time"], wide["is_fd"], wide["is_extended_frame"], wide["length"]) == (2.5, True, True, 20)


def test_only_extended_multiplexing_is_listed(generate):
    lines = generate(LAYOUTS).files["body"].read_text("cp1252").splitlines()
    assert [line for line in lines if line.startswith("SG_MUL_VAL_ ")] == [
        "SG_MUL_VAL_ 2684354559 low page 0-2;",
        "SG_MUL_VAL_ 2684354559 inner page 3-4;",
        "SG_MUL_VAL_ 2684354559 deep inner 1-3;",
        "SG_MUL_VAL_ 2684354559 beside other 2-2;",
    ]


@pytest.mark.parametrize(
    ("model", "buses"),
    [
        ("brake-by-wire/main.arche", {"chassis": "can0"}),
        ("car/main.arche", {"body": "can1", "chassis": "can0"}),
        ("dbc-only/main.arche", {"scooter": "can0"}),
    ],
)
def test_the_examples(generate, cantools, compare, repository, model, buses):
    path = repository / "examples" / model
    run = generate(path)
    assert (run.status, warnings_of(run), list(run.files)) == (0, [], list(buses))
    for (bus, file), view in zip(run.files.items(), cantools(*run.files.values()), strict=True):
        assert view["complaint"] is None
        assert compare(path, file, view, buses[bus]) > 10


def test_the_corpus_comes_back_the_same(generate, cantools, compare, corpus):
    originals = sorted((corpus / "can" / "dbc").rglob("*.dbc"))
    runs = {path: generate(path, f"out{number}") for number, path in enumerate(originals)}
    assert [path for path, run in runs.items() if run.status != 0] == []
    written = {path: file for path, run in runs.items() for file in run.files.values()}
    assert len(written) >= 45
    agreed = 0
    for (path, file), view in zip(written.items(), cantools(*written.values()), strict=True):
        # Signals that overlap in the original still do.
        assert view["complaint"] is None or "overlapping" in view["complaint"], path
        agreed += compare(path, file, view)
    assert agreed > 100_000


PARTS = """
message GO { x: u8 }
message STOP
component Source { out tx sends GO, STOP }
/// Turns.
component Sink { in rx receives GO, STOP }
component Box { in rx receives GO, STOP; part inner[2]: Sink; link rx -> inner[0].rx; link rx -> inner[1].rx }
system S {
  part source[2]: Source
  part sink: Sink
  part box: Box
  link source[0].tx -> sink.rx
  link source[1].tx -> box.rx
}
"""


def test_without_binaries_the_nodes_are_the_outermost_parts(body):
    _, view = body(on_body(PARTS, "GO", "STOP"))
    go = view["messages"]["GO"]
    assert view["nodes"] == {"source_0": None, "source_1": None, "sink": "Turns.", "box": None}
    assert (go["senders"], go["signals"]["x"]["receivers"]) == (["source_0", "source_1"], ["sink", "box"])
    assert view["messages"]["STOP"]["comment"] == "Received by sink and box."


def test_a_binary_stands_for_its_parts(body):
    binaries = "binary a { thread t { runs source[0], source[1] } }; binary b { thread t { runs box.inner[0] } }"
    _, view = body(on_body(f"{PARTS}deployment {{ {binaries} }}", "GO"))
    go = view["messages"]["GO"]
    assert (go["senders"], set(go["signals"]["x"]["receivers"])) == (["a"], {"sink", "b", "box_inner_1"})
    assert view["nodes"]["a"] == "Runs source[0] and source[1]."


def test_names_that_are_no_symbols_come_back_whole(body, compare, tmp_path):
    long = "a_name_that_is_longer_than_32_characters"
    fields = [f"{long}_1", f"{long}_2", long[:32], "2nd", "_2nd", "größe", "a b", "a_b", "SG_", "VERSION"]
    message = "; ".join(f"`{name}`: u4" for name in fields)
    names = ["BO_", "VECTOR__INDEPENDENT_SIG_MSG", long]
    model = f"message `BO_` {{ {message} }}\nmessage {names[1]} = `BO_`\nmessage {long} = `BO_`"
    run, view = body(on_body(model, *names))
    assert (list(view["messages"]), list(view["messages"]["BO_"]["signals"])) == (names, fields)
    lines = run.files["body"].read_text("cp1252").splitlines()
    symbols = [line.split()[1] for line in lines if line.startswith(" SG_ ")][: len(fields)]
    assert len(set(symbols)) == len(fields)
    assert all(symbol.isascii() and symbol.isidentifier() and len(symbol) <= 32 for symbol in symbols)
    assert compare(tmp_path / "main.arche", run.files["body"], view) > 0


def test_a_flattened_name_gives_way_to_a_field(body):
    _, view = body(on_body("message M { a: u8[2]; a_0: u8 }", "M"))
    signals = view["messages"]["M"]["signals"]
    assert {name: signal["start"] for name, signal in signals.items()} == {"a_0_2": 0, "a_1": 8, "a_0": 16}
    assert signals["a_0_2"]["comment"] == "In the model: a[0]"


def test_a_multiplexer_keeps_its_signals_under_a_shortened_name(body):
    page = "the_page_that_this_frame_is_going_to_carry"
    _, view = body(on_body(f"message M {{ {page}: u8; x: u8 when {page} in 1..1 }}", "M"))
    message = view["messages"]["M"]
    assert set(message["frames"][0]["values"]) == {page[:32], "x"}
    assert page in message["signals"][page[:32]]["comment"]


def test_buses_get_files_of_their_own_inside_the_folder(generate):
    buses = ["../up", "a b", "A_B"]
    lines = "".join(f"bus `{bus}`: can\nroute M on `{bus}` {{ id 1 }}\n" for bus in buses)
    assert set(generate(f"message M\ndeployment {{\n{lines}bus idle: can }}").files) == {"___up", "a_b", "A_B_2"}


@pytest.mark.parametrize(
    ("doc", "comment"),
    [
        ('Says "go", at 5 € or ±3°', 'Says "go", at 5 € or ±3°'),
        ("In C:\\", "In C:\\ "),
        ('x";\n/// BO_ 9 FAKE: 1 Vector__XXX', 'x" ;\nBO_ 9 FAKE: 1 Vector__XXX'),
        ('a\\"b // c', 'a\\"b // c'),
    ],
)
def test_text_stays_text(body, compare, tmp_path, doc, comment):
    run, view = body(on_body(f"/// {doc}\nmessage M {{ x: u8 }}\n/// Next.\nmessage N {{ y: u8 }}", "M", "N"))
    assert {name: message["comment"] for name, message in view["messages"].items()} == {"M": comment, "N": "Next."}
    assert compare(tmp_path / "main.arche", run.files["body"], view) > 0


def test_a_character_outside_windows_1252_is_spelled_out(body):
    run, view = body(on_body('message M { x: u8 unit "kΩ" }', "M"))
    assert view["messages"]["M"]["signals"]["x"]["unit"] == "k<U+03A9>"
    assert "`<U+03A9>` for `Ω`" in warnings_of(run)[0]


def test_what_the_format_cannot_hold_is_in_comments(body):
    run, view = body(
        on_body(
            """
            fn own(id: u32, length: u8, bytes: u8[8]) -> u8 { return bytes[0] }
            message M {
              period 10ms tolerance 2ms
              speed: u16 scale 0.01 invalid 655.35
              zero: u4 in 0..0
              alive: u4 counter 0..14
              crc: u8 checksum crc8-autosar data-id 0x123
            }
            message N { x: u8; sum: u8 checksum own }
            """,
            "M",
            "N",
        )
    )
    message = view["messages"]["M"]
    assert {name: signal["comment"] for name, signal in message["signals"].items()} == {
        "speed": "Not available: raw 65535.",
        "zero": "Its only valid value is 0.",
        "alive": "Counter: goes up by one in each frame, through 0..14.",
        "crc": "Checksum: crc8-autosar of the frame's other bytes, with the data id 0x123.",
    }
    assert message["signals"]["speed"]["labels"] == {"65535": "invalid"}
    assert message["comment"] == "It may come up to 2ms late."
    assert view["messages"]["N"]["signals"]["sum"]["comment"] == "Checksum: the model's function `own`."
    assert run.codes == ["only-in-comments"]
    assert "checksums, counters, invalid values, ranges of only zero and tolerances" in run.diagnostics[0]["message"]


def test_routes_that_cannot_be_written_are_named(body):
    run, view = body("""
        message A { x: u8 }
        message B; message C; message D
        deployment {
          bus body
          route A on body { id 1 }
          route A on body { id 0x1A }
          route B on body { id 1 }
          route C on body { topic "/c" }
          route D on body { id 0x800 }
        }""")
    assert {name: message["frame_id"] for name, message in view["messages"].items()} == {"A": 1, "A_1A": 0x1A}
    lost = [
        "`B`, since its id 0x1 is that of `A`",
        "`C`, since its route has no CAN id",
        "`D`, since its id has more than 11 bits",
    ]
    assert warnings_of(run) == [f"body.dbc lacks {what}" for what in lost]
    assert [found["line"] for found in run.diagnostics] == [8, 9, 10]
    assert view["bus"]["comment"].splitlines()[1:] == [f"Left out: {what}." for what in lost]


def test_negative_pages_are_named(body):
    fields = "half: u8 at 8 when page in -1..1; none: u4 at 16 when page in -3..-2; deep: u4 when none in 1..1"
    run, view = body(on_body(f"message M {{ page: i4; {fields} }}", "M"))
    assert {name: it["pages"] for name, it in view["messages"]["M"]["signals"].items()} == {"page": [], "half": [0, 1]}
    assert [warning.split(", since")[0] for warning in warnings_of(run)] == [
        "body.dbc lacks `M.none`",
        "body.dbc lacks `M.deep`",
        "body.dbc lacks `M.half` where `page` is negative",
    ]


def test_an_imported_file_keeps_its_words_and_protocol(generate, cantools, write):
    original = """VERSION ""
BU_: Engine Dash
BO_ 2364540158 EEC1: 8 Engine
 SG_ Speed : 0|8@1+ (0.5,10) [10|110] "rpm" Dash
 SG_ Beyond : 60|8@1+ (1,0) [0|0] "" Dash
BA_DEF_ "ProtocolType" STRING ;
BA_ "ProtocolType" "J1939";
VAL_ 2364540158 Speed 0 "Standing" 255 "Not available" ;
"""
    run = generate(write("truck.dbc", original))
    message = cantools(run.files["truck"])[0]["messages"]["EEC1"]
    assert (message["protocol"], message["senders"], list(message["signals"])) == ("j1939", ["Engine"], ["Speed"])
    assert message["signals"]["Speed"]["labels"] == {"0": "Standing", "255": "Not available"}
    assert warnings_of(run) == ["truck.dbc lacks `EEC1.Beyond`, since it needs 9 bytes, and the message has 8"]


@pytest.mark.parametrize(
    ("deployment", "codes"),
    [
        ("", ["nothing-to-write"]),
        ("deployment { bus body: can }", ["nothing-to-write"]),
        ('deployment { bus graph: ros; route M on graph { topic "/m" } }', ["not-a-can-bus", "nothing-to-write"]),
    ],
)
def test_a_model_with_nothing_on_can_says_so(generate, deployment, codes):
    run = generate(f"message M {{ x: u8 }}\n{deployment}")
    assert (run.status, run.codes, run.files) == (0, codes, {})


def test_an_edited_file_stays_and_that_of_a_removed_bus_goes(generate):
    edited = generate(LAYOUTS).files["body"]
    edited.write_bytes(edited.read_bytes() + b'CM_ "Mine";\r\n')
    run = generate(on_body("message M", "M"))
    assert (run.status, run.codes, list(run.files)) == (1, ["edited-file"], ["body"])
    assert edited.read_bytes().endswith(b'"Mine";\r\n')
