"""Fixtures that open archec's pages in headless Chromium, and measure what it has drawn."""

import os
import shutil
from pathlib import Path

import pytest

SCREENSHOTS = Path(os.environ["ARCHEC_BUILD"]) / "screenshots"
QUIET = ["background-networking", "component-update", "sync", "quic", "gpu"]

# In each figure: texts that are cut off or overlap, boxes that overlap, and lines that run through a box.
FLAWS = """() => [...document.querySelectorAll('svg.figure')].flatMap((svg) => {
  const boxes = (query) => [...svg.querySelectorAll(query)].map((e) => ({ e, b: e.getBBox() }));
  const meet = (a, b, slack) => a.x + slack < b.x + b.width && b.x + slack < a.x + a.width
    && a.y + slack < b.y + b.height && b.y + slack < a.y + a.height;
  const holds = (a, b) => a.x <= b.x + 1 && a.y <= b.y + 1 && a.x + a.width >= b.x + b.width - 1
    && a.y + a.height >= b.y + b.height - 1;
  const flaws = [];
  const texts = boxes('text');
  texts.forEach(({ e, b }, i) => {
    if (!holds(svg.viewBox.baseVal, b)) flaws.push(`cut off: ${e.textContent}`);
    for (const other of texts.slice(0, i))
      if (meet(b, other.b, 2)) flaws.push(`${e.textContent} overlaps ${other.e.textContent}`);
  });
  const nodes = boxes('rect.node, rect.region');
  nodes.forEach(({ b }, i) => {
    for (const other of nodes.slice(0, i))
      if (meet(b, other.b, 1) && !holds(other.b, b)) flaws.push(`boxes overlap at ${b.x}, ${b.y}`);
  });
  const leaves = boxes('rect.node:not(.outer)');
  for (const edge of svg.querySelectorAll('path.edge'))
    for (let at = 0, length = edge.getTotalLength(); at < length; at += 12) {
      const { x, y } = edge.getPointAtLength(at);
      if (leaves.some(({ b }) => meet({ x, y, width: 0, height: 0 }, b, 2))) flaws.push(`line in a box at ${x}, ${y}`);
    }
  return flaws.map((flaw) => `${svg.ariaLabel}: ${flaw}`);
})"""

DEAD_LINKS = """() => [...document.querySelectorAll('a')].map((a) => a.getAttribute('href'))
  .filter((href) => !href.startsWith('#') || document.querySelectorAll(`[id="${href.slice(1)}"]`).length !== 1)"""

# The least ratio, by WCAG's formula, between any text and the nearest background behind it.
CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const luminance = (colour) => channels(colour).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = (e) => {
    if (!e) return 'rgb(255, 255, 255)';
    const colour = getComputedStyle(e).backgroundColor;
    return channels(colour)[3] === 0 ? behind(e.parentElement) : colour;
  };
  const written = [...document.body.querySelectorAll(':not(script, title)')]
    .filter((e) => [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
  return Math.min(...written.map((e) => {
    const style = getComputedStyle(e);
    const [a, b] = [luminance(e instanceof SVGElement ? style.fill : style.color), luminance(behind(e))];
    return (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
  }));
}"""


@pytest.fixture(scope="module")
def chromium(import_from):
    """Playwright runs an event loop for as long as this lasts, beside which other tests could not run theirs."""
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("chromium is not installed")
    with import_from("browser", "playwright.sync_api").sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{what}" for what in QUIET)]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """`browse(path, "dark")` is a Playwright page. A dialog, an error or a request for anything else fails the test."""
    mishaps = []
    context = chromium.new_context(viewport={"width": 1280, "height": 900}, offline=True)

    def open_page(path, theme="light"):
        page = context.new_page()
        page.emulate_media(color_scheme=theme)
        page.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: mishaps.append(str(error)))
        page.on("console", lambda message: message.type == "error" and mishaps.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or mishaps.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert mishaps == []


def assert_sound(page):
    assert page.evaluate(FLAWS) == []
    assert page.evaluate(DEAD_LINKS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_readable(page, name, theme):
    """It also leaves a screenshot in the build's folder, for people to look at."""
    assert page.evaluate(CONTRAST) >= 4.5
    background = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)")
    assert max(background) < 60 if theme == "dark" else min(background) > 200
    height = min(page.evaluate("document.documentElement.scrollHeight"), 6000)
    clip = {"x": 0, "y": 0, "width": 1280, "height": height}
    page.screenshot(path=SCREENSHOTS / f"{name}-{theme}.png", full_page=True, clip=clip)


def texts(locator):
    return [text.strip() for text in locator.all_text_contents()]


def cells(table):
    """The text of each cell of each row below the headings, with its white space made single."""
    rows = table.evaluate("(table) => [...table.tBodies[0].rows].map((row) => [...row.cells].map((c) => c.innerText))")
    return [[" ".join(cell.split()) for cell in row] for row in rows]
