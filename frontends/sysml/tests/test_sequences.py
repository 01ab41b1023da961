"""Message sequences, as the protocols of their lifelines."""

import itertools
import random
import re

import pytest


def protocols(sysml, text):
    found = re.findall(r"component \w+?_(\w+) \{[^}]*?protocol \{(.*?)\n  \}", sysml.as_arche(text), re.DOTALL)
    return {name: " ".join(body.split()) for name, body in found}


def test_messages_between_parts_follow_each_other(sysml):
    text = """item def Ask; item def Answer;
        occurrence def Call {
          ref part a; ref part b;
          message of Ask from a to b;
          then message think from b to b;
          then message of Answer from b to a;
        }"""
    assert protocols(sysml, text) == {
        "a": "send to_b.Ask receive from_b.Answer",
        "b": "receive from_a.Ask internal think send to_a.Answer",
    }
    verdicts = sysml.verdicts(text, "property A: a sends Ask precedes a receives Answer\nproperty B: never Answer")
    assert (verdicts["A"], verdicts["B"]) == ("pass", "fail")


def test_events_may_name_their_messages(sysml):
    text = """occurrence def Call {
          part a { event two.targetEvent; then event occurrence rest; then event one.sourceEvent; }
          part b { event one.targetEvent; event two.sourceEvent; }
          message one; message two;
        }"""
    assert protocols(sysml, text) == {
        "a": "receive from_b.two internal rest send to_b.one",
        "b": "send to_a.two receive from_a.one",
    }


@pytest.mark.parametrize(
    ("order", "verdict"),
    [
        ("message one from a to c; then message go from c to b; then message two from b to c;", "pass"),
        # Nothing tells `b` that `c` is ready for it.
        ("message one from a to c; then message two from b to c;", "fail"),
    ],
)
def test_the_lifelines_can_be_composed(sysml, order, verdict):
    text = f"occurrence def Call {{ ref part a; ref part b; ref part c; {order} }}"
    assert sysml.verdicts(text, None, "--interfaces")["compatible Call"] == verdict


def test_an_order_in_a_circle_is_skipped(sysml):
    text = "occurrence def Call { part a; part b; message m from a to b; then message n from b to a; first n then m; }"
    assert any("`sequence` (`Call`), since its order goes in a circle" in loss for loss in sysml.losses(text))


def orders_of(words):
    """All runs of a protocol, whose words are taken from the front of the list."""
    runs = {()}
    while words and words[0] != "}":
        word = words.pop(0)
        if word == "send":
            more = {(int(words.pop(0)[-1]),)}
        else:
            more = set() if word == "alt" else {()}
            while True:
                words.pop(0)
                branch = orders_of(words)
                words.pop(0)
                more = more | branch if word == "alt" else {run for a in more for b in branch for run in merges(a, b)}
                if not words or words[0] not in ("or", "and"):
                    break
                words.pop(0)
        runs = {run + rest for run in runs for rest in more}
    return runs


def merges(a, b):
    if not a or not b:
        return {a + b}
    return {a[:1] + rest for rest in merges(a[1:], b)} | {b[:1] + rest for rest in merges(a, b[1:])}


@pytest.mark.parametrize("seed", range(12))
def test_a_protocol_has_just_the_orders_that_the_sequence_allows(sysml, seed):
    dice = random.Random(seed)
    numbers = dice.sample(range(6), 6)
    pairs = [pair for pair in itertools.combinations(numbers, 2) if dice.random() < 0.35]
    messages = "".join(f"message m{n} from a to b;" for n in range(6))
    order = "".join(f"first m{first} then m{second};" for first, second in pairs)
    written = protocols(sysml, f"occurrence def Call {{ part a; part b; {messages} {order} }}")["a"]
    allowed = {run for run in itertools.permutations(range(6)) if all(run.index(x) < run.index(y) for x, y in pairs)}
    assert orders_of(written.replace(";", "").split()) == allowed
