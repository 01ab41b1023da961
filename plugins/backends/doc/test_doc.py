"""The specification, as a browser shows it."""

import hostile_model
import pytest
from browsing import assert_readable, assert_sound, cells, texts

MODEL = """
enum Gear: u2 { Park, Drive = 2 }
/// Sent when the lever moves.
message SHIFT {
  period 20ms
  gear: Gear
  /// Of the oil.
  heat: u8 at 15 big-endian scale 0.5 offset -40 unit "°C"
  page: u4 at 16
  odd: u4 at 20 when page in 1..1
  even: u4 at 20 when page in 2..4
}
message ACK
interface Shifting { request SHIFT; reply ACK; contract { assume gear != Park } }
/// Holds the gears.
component Gearbox {
  inout bus provides Shifting
  contract { guarantee bus.ACK within 5ms after bus.SHIFT }
  states { state Idle; state Moving satisfies R1; Idle -> Moving on SHIFT if gear == Drive do { send(bus, ACK()) } }
}
component Lever { inout bus requires Shifting }
system Truck { part box: Gearbox; part lever: Lever; link lever.bus <-> box.bus { latency 1ms } }
deployment { bus drive: can { bitrate 500000 }; route SHIFT on drive { id 0x1A0 } }
requirement R1 "Shifts in time" { text "When box receives SHIFT, box shall be in Moving within 20ms." }
requirement R2 "Feels good" { text "It feels good."; derived-from R1 }
case T1 "Into drive" { verifies R1; do send(lever.bus, SHIFT(gear = Drive)); within 5ms expect box in Moving }
"""


@pytest.fixture
def document(archec, write, browse, tmp_path):
    def run(model, theme="light"):
        ran = archec("doc", write("main.arche", model) if isinstance(model, str) else model, "--html")
        assert ran.status == 0, ran.stdout
        page = browse(tmp_path / "generated/doc/index.html", theme)
        assert_sound(page)
        return page

    return run


def facts(article):
    return dict(zip(texts(article.locator("dt")), texts(article.locator("dd")), strict=True))


def test_a_requirement_has_its_meaning_both_timelines_and_its_traces(document):
    article = document(MODEL).locator("#requirement-R1")
    assert article.locator("h3").inner_text() == "R1 Shifts in time"
    assert article.locator(".sentence").inner_text() == "Whenever A happens, B holds within 20ms."
    holds, fails = article.locator("figure").all()
    assert (texts(holds.locator("figcaption")), holds.locator(".moment").count()) == (["Holds"], 0)
    assert (texts(fails.locator("figcaption")), fails.locator(".moment").count()) == (["Fails at 30ms"], 1)
    for timeline in (holds, fails):
        assert {"A: box receives SHIFT", "B: box in Moving", "within 20ms"} <= set(texts(timeline.locator("text")))
    found = facts(article)
    assert (found["Satisfied by"], found["Verified by"], found["Gives rise to"]) == (
        "Gearbox.Moving state",
        "T1 Into drive",
        "R2",
    )


def test_what_a_requirement_lacks_is_said(document):
    article = document(MODEL).locator("#requirement-R2")
    assert texts(article.locator("span.gap")) == ["It cannot be checked:", "nothing", "no case"]
    assert article.locator("svg").count() == 0


def test_a_message_has_its_layout_for_each_page(document):
    article = document(MODEL).locator("#message-SHIFT")
    assert "Sent when the lever moves." in article.inner_text()
    assert facts(article) == {
        "Size": "3 bytes",
        "Period": "20ms",
        "Route": "drive, id 0x1A0",
        "Sent by": "Lever.bus",
        "Received by": "Gearbox.bus",
        "Named in": "R1",
    }
    assert texts(article.locator("caption")) == ["When page is 1", "When page is 2..4"]
    bits = (
        "(table) => [...table.tBodies[0].rows].map((r) => [...r.cells].slice(1).map((c) => [c.innerText, c.colSpan]))"
    )
    assert [frame.evaluate(bits) for frame in article.locator("table.frame").all()] == [
        [[["", 6], ["gear", 2]], [["heat", 8]], [[field, 4], ["page", 4]]] for field in ("odd", "even")
    ]
    assert cells(article.locator("table").last)[:2] == [
        ["gear", "0", "2", "Gear", "", "0 = Park 2 = Drive", ""],
        ["heat", "15", "8, big-endian", "u8", "× 0.5 − 40", "°C", "Of the oil."],
    ]


def test_architecture_interfaces_contracts_and_machines_are_there(document):
    page = document(MODEL)
    assert cells(page.locator("#system-Truck table").nth(1)) == [["lever.bus ↔ box.bus", "SHIFT, ACK", "1ms"]]
    interface = page.locator("#interface-Shifting")
    assert facts(interface) == {"Requests": "SHIFT", "Replies": "ACK"}
    for words in ["assume gear != Park", "Gearbox.bus provides it", "Lever.bus requires it"]:
        assert words in interface.inner_text()
    component = page.locator("#component-Gearbox")
    assert texts(component.locator("pre")) == ["guarantee bus.ACK within 5ms after bus.SHIFT\nassume gear != Park"]
    assert texts(component.locator("svg .name")) == ["Idle", "Moving"]
    assert cells(component.locator("table").last) == [["Idle", "Moving", "on SHIFT [gear == Drive]", "send ACK"]]


def test_a_component_with_parameters_says_whose_values_it_has(document):
    model = "component C { param top: u8 = 2; var last: u8 = top }\nsystem S { part a: C(top = 9); part b: C }"
    article = document(model).locator("#component-C")
    assert [cells(table) for table in article.locator("table").all()] == [[["top", "u8", "9"]], [["last", "u8", "9"]]]
    assert "these values, which the part a has" in article.inner_text()


def test_links_lead_both_ways(document):
    page = document(MODEL)
    for link, target in [
        ("#system-Truck svg a:has-text('Gearbox') text", "component-Gearbox"),
        (":target a:text-is('R1')", "requirement-R1"),
        (":target a:text-is('T1')", "test-T1"),
        (":target a:text-is('R1')", "requirement-R1"),
        (":target a:text-is('SHIFT')", "message-SHIFT"),
    ]:
        page.locator(link).first.click()
        assert page.locator(":target").get_attribute("id") == target


def test_a_search_keeps_the_articles_with_every_word(document):
    page = document(MODEL)
    page.keyboard.press("/")
    page.keyboard.type("OIL endian")
    assert texts(page.locator("article:visible h3")) == texts(page.locator("nav li:visible")) == ["SHIFT"]
    assert texts(page.locator("main h2:visible")) == ["Messages"]
    page.locator("article:visible a:text-is('R1')").click()
    assert page.locator("#requirement-R1").is_visible()
    page.locator("#search").fill("no such words")
    assert page.locator("#found").inner_text().startswith("0 of ")


def test_names_and_texts_stay_text(document):
    page = document(hostile_model.MODEL)
    assert (page.locator(hostile_model.INTRUDERS).count(), page.locator("script").count()) == (0, 1)
    shown = page.locator("main").inner_text()
    for text in [*hostile_model.NAMES.values(), hostile_model.TITLE, hostile_model.TEXT, hostile_model.UNIT]:
        assert text in shown
    page.locator("nav a", has_text=hostile_model.NAMES["component"]).click()
    assert page.locator(":target h3").inner_text() == hostile_model.NAMES["component"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_reads_well_in_either_theme(document, repository, theme):
    assert_readable(document(repository / "examples/car/main.arche", theme), "specification", theme)


@pytest.mark.parametrize(
    "model",
    [
        "frontends/arche/tests/every_form.arche",
        "examples/car-safety/by-hand.arche",
        "examples/cruise-control/main.arche",
        "examples/philosophers/main.arche",
        "examples/ros-bag/main.arche",
        "examples/spreadsheet/requirements.csv",
        "examples/dbc-only/scooter.dbc",
    ],
)
def test_every_link_leads_somewhere_and_nothing_overlaps(document, repository, model):
    assert document(repository / model).locator("article").count() > 1


def test_it_prints_within_the_page(document, repository):
    page = document(repository / "examples/brake-by-wire/main.arche")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    assert not page.locator("nav").is_visible()


def test_the_command_is_short_for_its_target(archec, write, tmp_path):
    write("main.arche", MODEL)
    assert archec("doc", "--html", "-o", "a").status == archec("gen", "--target", "doc", "-o", "b").status == 0
    assert (tmp_path / "a/doc/index.html").read_bytes() == (tmp_path / "b/doc/index.html").read_bytes()
    assert archec("gen", "--target", "diagram", "--html").status == 2


def test_a_model_with_errors_gets_none(archec, write, tmp_path):
    write("main.arche", "component C { in i receives NOTHING }")
    assert archec("doc", "--html").status == 1
    assert not (tmp_path / "generated").exists()
