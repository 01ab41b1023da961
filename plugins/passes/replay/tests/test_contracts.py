"""Contracts on logs, and who sends and receives a frame."""

import pytest
from replaying import frame, sent, variables

MODEL = """
message SET {{ force: u16; mode: u8 }}
message NUDGE {{ force: u16 }}
message PAGE {{ page: u8; heat: u8 when page in 1..1 }}
message STATUS {{ applied: bool; level: u8 }}
component Brake {{
  in cmd receives SET, NUDGE, PAGE
  out status sends STATUS
  var worn: bool
  contract {{ {} }}
}}
system S {{ part brake: Brake }}
"""

CASES = [
    (
        "assume cmd.force < 10",
        [sent(0, "SET", force=11), sent(1, "SET", force=11), sent(2, "NUDGE", force=12)],
        ("fail", 3, 0),
    ),
    ("assume cmd.SET.force < 10", [sent(0, "SET", force=1), sent(2, "NUDGE", force=12)], "pass"),
    (
        "assume cmd.force < 10 and cmd.mode < 2",
        [sent(0, "NUDGE", force=1), sent(1, "SET", force=11, mode=2)],
        ("fail", 1, 1),
    ),
    ("assume cmd.force < 10", [sent(0, "STATUS", applied=True)], "inconclusive"),
    (
        "assume cmd.force < 10 or cmd.mode == 1",
        [sent(0, "SET", force=11, mode=1), sent(1, "SET", force=11, mode=0)],
        ("fail", 1, 1),
    ),
    ("assume cmd.heat < 10", [sent(0, "PAGE", page=1, heat=20), sent(1, "PAGE", page=0)], ("fail", 1, 0)),
    ("assume cmd.force < 5ms", [sent(0, "SET", force=11)], "not-checkable"),
    ("guarantee not worn", [variables(0, "brake", worn=True), variables(1, "brake", worn=True)], ("fail", 1, 0)),
    ("guarantee not worn", [sent(0, "SET")], "not-checkable"),
    ("guarantee eventually status.applied", [sent(0, "STATUS", applied=False)], "inconclusive"),
    ("guarantee status.applied within 5ms", [sent(0, "SET"), sent(6, "STATUS", applied=True)], ("fail", 1, 5)),
    # A response is a new message, not a value left over from an old one.
    (
        "guarantee status.applied within 5ms after cmd",
        [sent(0, "STATUS", applied=True), sent(1, "NUDGE"), sent(9, "SET")],
        ("fail", 1, 6),
    ),
    (
        "guarantee status.applied within 5ms after cmd.SET",
        [sent(0, "NUDGE"), sent(9, "SET"), sent(14, "STATUS", applied=True)],
        "pass",
    ),
    (
        "guarantee status.applied and status.level > 0 within 5ms after cmd",
        [sent(0, "SET"), sent(1, "STATUS", applied=True, level=0), sent(5, "STATUS", applied=False, level=1)],
        ("fail", 1, 5),
    ),
    ("guarantee status.applied within 5ms after cmd", [sent(0, "SET"), sent(9, "SET")], ("fail", 1, 5)),
    (
        "guarantee status.level == cmd.mode within 5ms after cmd.SET",
        [sent(0, "STATUS", level=1), sent(1, "SET", mode=1), sent(9, "NUDGE")],
        ("fail", 1, 6),
    ),
    (
        "assume cmd.force > 0 and cmd.mode > 0 within 5ms",
        [sent(0, "NUDGE", force=1), sent(1, "SET", force=0, mode=1), sent(9, "NUDGE")],
        ("fail", 1, 5),
    ),
    (
        "assume cmd.page == 0 and cmd.heat > 0 within 5ms",
        [sent(0, "PAGE", page=1, heat=1), sent(5, "PAGE", page=0)],
        ("fail", 1, 5),
    ),
    (
        "guarantee always status.applied within 5ms",
        [sent(0, "STATUS", applied=True), sent(99, "STATUS", applied=True)],
        ("fail", 1, 5),
    ),
    ("guarantee status within 5ms after cmd", [sent(0, "SET"), sent(5, "STATUS")], "pass"),
]


@pytest.mark.parametrize(("clause", "log", "expected"), CASES, ids=[case[0] for case in CASES])
def test_clause(replay, clause, log, expected):
    assert replay(MODEL.format(clause), log).verdicts["contract brake #1"] == expected


def test_an_interface_binds_the_sender_to_its_guarantees_and_the_receiver_to_its_assumptions(replay):
    model = """message ASK { x: u8 }
    message TELL { y: u8 }
    interface Q { request ASK; reply TELL; contract { assume x < 5; guarantee ASK.x < 9; guarantee y < 5 } }
    component Server { inout q provides Q }
    component Client { inout q requires Q }
    system S { part server: Server; part client: Client; link client.q <-> server.q }
    """
    assert replay(model, [sent(0, "ASK", x=7), sent(1, "TELL", y=7)]).verdicts == {
        "contract server #1": ("fail", 1, 0),
        "contract server #2": ("fail", 1, 1),
        "contract client #1": "pass",
    }


WIRED = """
message A
message B
component Source { out a sends A; out b sends B }
component Sink { in any receives A, B }
component Box { in door receives A, B; part inner: Sink; link door -> inner.any }
component Echo { in a receives A; out b sends B }
system S {
  part source: Source; part linked: Sink; part open: Sink; part box: Box
  link source.a -> linked.any
  link source.b -> box.door
  %s
}
"""


def test_a_message_is_received_by_the_parts_linked_to_receive_it(replay):
    parts = ["linked", "open", "box", "box.inner"]
    model = WIRED % "" + "".join(f"property {p}.{m}: never {p} receives {m}\n" for p in parts for m in "AB")
    received = {id for id, verdict in replay(model, [sent(0, "A"), sent(1, "B")]).verdicts.items() if verdict != "pass"}
    assert received == {"linked.A", "open.A", "open.B", "box.B", "box.inner.B"}


def test_an_answer_that_another_part_may_have_sent_is_not_a_pass(replay):
    model = WIRED % "part echo: Echo" + "property P: A leads to echo sends B within 5ms"
    run = replay(model, [sent(0, "A"), sent(1, "B")])
    assert run.verdicts["P"] == "inconclusive"
    assert "`source`" in run.results["P"]["message"]


def test_a_violation_that_another_part_may_have_caused_says_so(replay):
    run = replay(WIRED % "part echo: Echo" + "property P: never echo sends B", [sent(0, "B")])
    assert run.verdicts["P"] == ("fail", 1, 0)
    assert "`source`" in run.results["P"]["message"]


BUSES = """
message ASK
message TELL
message FAR
deployment {
  bus near: can { channel "can0" }
  bus far: can { channel "can1" }
  route ASK on near { id 1 }
  route TELL on near { id 2 }
  route FAR on far { id 1 }
}
property DEAD: ASK leads to TELL within 5ms
property BLIND: ASK leads to FAR within 5ms
property QUIET: never FAR
property EITHER: never (ASK or FAR)
"""


def test_absence_is_a_fact_only_on_a_logged_bus(replay):
    near = [frame(0, "001#"), frame(9, "555#")]
    broken = {"DEAD": ("fail", 1, 5), "EITHER": ("fail", 1, 0)}
    assert replay(BUSES, near).verdicts == broken | {"BLIND": "not-checkable", "QUIET": "not-checkable"}
    assert replay(BUSES, near, [frame(3, "555#", "can1")]).verdicts == broken | {
        "BLIND": ("fail", 1, 5),
        "QUIET": "pass",
    }


def test_one_frame_is_not_both_the_question_and_its_answer(replay):
    model = """message M { x: u8 }
    message LATER
    component Echo { inout p receives M sends M; contract { guarantee p.x == 1 within 20ms after p } }
    system S { part echo: Echo }
    """
    result = replay(model, [sent(0, "M", x=1), sent(99, "LATER")]).results["contract echo #1"]
    assert result["verdict"] == "inconclusive"
    assert "which way" in result["message"]


def test_a_port_that_lists_no_message_sends_what_its_part_sends_there(replay):
    model = """message A; message B
    component Talker { out o; init { send(o, A()) } }
    component Listener { in i receives A, B }
    system S { part talker: Talker; part listener: Listener; link talker.o -> listener.i }
    property GETS_A: A leads to listener receives A within 0ms
    property GETS_NO_B: never listener receives B"""
    assert replay(model, [sent(0, "A"), sent(1, "B")]).verdicts == {"GETS_A": "pass", "GETS_NO_B": "pass"}
