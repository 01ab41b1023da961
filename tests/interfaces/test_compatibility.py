"""`compatible NAME`, on models whose answers are published or plain to see."""

import pytest

MESSAGES = "message go\nmessage ask\nmessage cancel\nmessage answer { code: u8 }\n"
SERVER = (
    "component Server { inout io receives ask, cancel sends answer; protocol { loop { receive ask; send answer } } }\n"
)
PAIR = "system S { part client: Client; part server: Server; link client.io <-> server.io }\n"


def client(body):
    return f"component Client {{\n in start receives go\n inout io sends ask, cancel receives answer\n {body}\n}}\n"


@pytest.fixture
def judge(archec, write):
    def run(text, *more):
        write("main.arche", MESSAGES + text)
        return archec("verify", "--interfaces", "--json", *more)

    return run


@pytest.mark.parametrize(("system", "size"), [("Decision", (4, 6)), ("Safety", (8, 12))])
def test_the_figures_of_carrillos_thesis(archec, repository, system, size):
    run = archec(
        "verify", repository / "examples/car-safety/by-hand.arche", "--interfaces", "--system", system, "--json"
    )
    (result,) = run.json["results"]
    assert (run.status, result["id"], result["verdict"]) == (0, f"compatible {system}", "pass")
    assert (result["states"], result["transitions"]) == size


def test_it_says_what_to_hold_back_and_when(archec, repository):
    run = archec("verify", repository / "examples/car-safety/by-hand.arche", "--interfaces", "--json")
    assert set(run.results) == {"compatible Decision", "compatible Safety"}
    assert run.results["compatible Decision"]["details"] == [
        "hold back `get_sensor_values` at `sensors.request` while",
        "     `acu` is before `send act_sb` or `internal reset` (line 21)",
        "  or `acu` is before `send act_ab` (line 21)",
        "  otherwise `sensors` can send `sensor_values`, which `acu` cannot take: it is before `send act_sb` or "
        "`internal reset` (line 21)",
    ]


def test_a_clash_has_its_shortest_way_and_its_message(judge):
    slow = "internal a; internal b; internal c; send cancel"
    run = judge(SERVER + client(f"protocol {{ alt {{ {slow} }} or {{ send ask; send cancel }} }}") + PAIR)
    result = run.results["compatible S"]
    assert (run.status, result["verdict"], result["line"]) == (1, "fail", 11)
    assert result["message"].startswith(
        "`client` can send `cancel`, which `server` cannot take: it is before `send answer`"
    )
    assert result["details"][1:] == [
        "  client  sends ask to server",
        "  client  sends cancel to server, where it cannot be taken",
    ]


def test_an_input_that_always_ends_badly_is_held_back_for_ever(judge):
    result = judge(SERVER + client("protocol { receive go; send cancel }") + PAIR).results["compatible S"]
    assert (result["verdict"], result["states"], result["transitions"]) == ("pass", 1, 0)
    assert "if the environment never gives `go`" in result["message"]


def test_the_environment_cannot_choose_between_branches_that_start_alike(judge):
    protocol = "protocol { alt { receive go; send ask; receive answer } or { receive go; send cancel } }"
    assert "never gives `go`" in judge(SERVER + client(protocol) + PAIR).results["compatible S"]["message"]


def test_a_part_that_says_nothing_is_no_pass(judge):
    result = judge(SERVER + client("") + PAIR).results["compatible S"]
    assert result["verdict"] == "not-checkable"
    assert "`client`" in result["message"]


def test_a_clash_beside_a_part_that_says_nothing_is_still_one(judge):
    system = PAIR.replace("}", "; part blank: Blank; link server.io -> blank.rx }")
    text = SERVER + client("protocol { send cancel }") + "component Blank { in rx receives answer }\n" + system
    assert judge(text).results["compatible S"]["verdict"] == "fail"


def test_an_incomplete_part_is_no_pass(judge):
    result = judge(SERVER + client('incomplete "it also phones"; protocol { send ask; receive answer }') + PAIR)
    assert result.results["compatible S"]["verdict"] == "not-checkable"
    assert result.results["compatible S"]["message"].endswith("it also phones")


def test_parts_that_do_nothing_are_no_pass(judge):
    assert judge("component Bolt\nsystem S { part b[2]: Bolt }").results["compatible S"]["verdict"] == "not-checkable"


def test_a_model_with_nothing_to_check_says_so(judge):
    assert judge(SERVER).results["interfaces"]["verdict"] == "not-checkable"


def test_a_message_that_no_link_takes_is_mentioned(judge):
    run = judge(SERVER.replace("ask, cancel", "ask") + client("protocol { send cancel }") + PAIR)
    assert run.codes == ["goes-nowhere"]


def test_two_senders_at_one_port_can_clash(judge):
    system = "system S { part c[2]: Client; part server: Server; for i in 0..1 { link c[i].io -> server.io } }"
    assert judge(SERVER + client("protocol { send ask }") + system).results["compatible S"]["verdict"] == "fail"


@pytest.mark.parametrize(("then", "verdict"), [("receive ask", "pass"), ("internal busy; receive ask", "fail")])
def test_a_part_must_take_what_it_sends_to_itself(judge, then, verdict):
    echo = f"component Echo {{ out o sends ask; in i receives ask; protocol {{ loop {{ send ask; {then} }} }} }}\n"
    assert judge(echo + "system S { part e: Echo; link e.o -> e.i }").results["compatible S"]["verdict"] == verdict


@pytest.mark.parametrize(("inside", "verdict"), [("link io <-> s.io", "pass"), ("link s.io -> io", "fail")])
def test_a_composite_with_no_protocol_is_seen_through(judge, inside, verdict):
    box = f"component Box {{ inout io receives ask sends answer; part s: Server; {inside} }}\n"
    run = judge(SERVER + box + client("protocol { loop { send ask; receive answer } }") + PAIR.replace("Server", "Box"))
    assert {id: result["verdict"] for id, result in run.results.items()} == {
        "compatible S": verdict,
        "compatible Box": "pass",
    }


def test_the_worst_variant_speaks_for_a_composite(judge):
    careless = client("param rude = False; init { if rude { send(io, cancel()) } }")
    box = "component Box { param rude = False; part c: Client(rude); part s: Server; link c.io -> s.io }\n"
    result = judge(SERVER + careless + box + "system S { part a: Box; part b: Box(True) }").results["compatible Box"]
    assert result["verdict"] == "fail"
    assert result["message"].startswith("with rude = True, ")


def chain(count, after=""):
    protocol = f"protocol {{ loop {{ receive go; send go; {after} }} }}"
    relay = f"component Relay {{ in i receives go; out o sends go; {protocol} }}\n"
    return relay + f"system S {{ part r[{count}]: Relay; for k in 1..{count - 1} {{ link r[k - 1].o -> r[k].i }} }}"


def test_a_chain_has_room_for_one_message(judge):
    """A second one could catch up with the first. Unpruned, there would be 2^50 states."""
    result = judge(chain(50)).results["compatible S"]
    assert (result["verdict"], result["states"], result["transitions"]) == ("pass", 51, 51)


def test_parts_that_share_nothing_are_counted_without_being_multiplied_out(judge):
    result = judge(SERVER + "system S { part s[40]: Server }").results["compatible S"]
    assert (result["states"], result["transitions"]) == (2**40, 40 * 2**40)


def test_a_composition_that_is_too_large_says_what_is_not_known(judge):
    busy = "par { " + " } and { ".join(f"internal a{i}" for i in range(7)) + " }"
    result = judge(chain(4, busy)).results["compatible S"]
    assert "what the environment must hold back is not all known" in result["message"]
    assert "states" not in result


def test_ids_choose_among_the_results(archec, repository):
    model = repository / "examples/car-safety/by-hand.arche"
    assert list(archec("verify", model, "* Safety", "--interfaces", "--json").results) == ["compatible Safety"]
    assert archec("verify", model, "Safety", "--interfaces").status == 2


@pytest.mark.parametrize("other", ["--faults", "--conflicts", "--meaning", "--bitstate", "--tick=1ms"])
def test_it_does_not_go_with_another_mode(judge, other):
    assert judge(SERVER, other).codes == ["bad-option"]


def test_a_model_with_errors_is_skipped(judge):
    run = judge("system S { part a: Nothing }")
    assert (run.status, run.results["model"]["verdict"]) == (1, "skip")
