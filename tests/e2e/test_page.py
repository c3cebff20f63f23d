"""The page in a real browser, served and as a file."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from support import objects
from support.certs import authority, days, issue
from support.rollwatch import run
from support.tools import tool

MARKUP = '</pre><img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=tool("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, cleanup):
    """Opens a URL. The test fails if the page logs an error, breaks its policy or fetches anything."""
    complaints = []

    def open_page(url, **options):
        page = cleanup.enter_context(browser.new_context(**options)).new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda request: request.url == url or complaints.append(request.url))
        page.goto(url)
        page.complaints = complaints
        return page

    yield open_page
    assert complaints == []


@pytest.fixture
def saved(tmp_path):
    """The URL of `check --output html`'s file."""

    def save(*args, items=None):
        source = ["--from", "-"] if items else []
        path = tmp_path / "report.html"
        path.write_text(run("check", "--output", "html", *args, *source, stdin=json.dumps(items)).stdout)
        return path.as_uri()

    return save


def test_the_demo_shows_every_section_offline(visit, saved):
    page = visit(saved("--demo"), offline=True)
    report = json.loads(run("check", "--demo", "--output", "json").stdout)
    expect(page.locator("h1")).to_contain_text("critical")
    expect(page.locator(".finding")).to_have_count(len(report["findings"]))
    expect(page.locator(".row")).to_have_count(len(report["certificates"]))
    expect(page.locator(".pool", has_text="master-1")).to_contain_text("1 of 3 updated")
    expect(page.locator("#requests tr", has_text="worker-1").locator("td").nth(2)).to_have_text("5")


def test_a_bar_ends_left_of_now_only_once_it_has_expired(visit, saved):
    items = [objects.tls_secret("shop", name, issue(name, ends=days(left))) for name, left in (("old", -2), ("new", 2))]
    page = visit(saved(items=items))
    now = page.locator(".axis text", has_text="now").bounding_box()
    ends = {}
    for name in ("old", "new"):
        row = page.locator(".row", has_text=f"shop/{name}")
        row.scroll_into_view_if_needed()
        bar = row.locator("rect").bounding_box()
        ends[name] = bar["x"] + bar["width"]
    assert ends["old"] < now["x"] < now["x"] + now["width"] < ends["new"]


def test_what_was_not_seen_is_said_and_not_shown_as_empty(visit, saved):
    page = visit(saved("--from", "/nonexistent/objects.yaml"))
    expect(page.locator("h1 span")).to_have_text("unknown")
    expect(page.locator(".unseen", has_text="failed")).to_contain_text("dump")
    expect(page.locator("#requests")).to_contain_text("Not seen")


def test_search_finds_every_holder_among_thousands(visit, saved):
    ca = authority("tenants")
    shared = issue("shared", issuer=ca, hosts=["only.example.com"])
    items = [objects.tls_secret(f"team-{n % 50}", f"tls-{n}", issue(f"s{n}", issuer=ca)) for n in range(3000)]
    items += [objects.tls_secret(namespace, "wildcard", shared) for namespace in ("east", "west")]
    page = visit(saved(items=items))
    colons = ":".join(shared.sha256[at : at + 2] for at in range(0, 64, 2)).upper()
    for words in (colons, shared.fingerprint, "ONLY.example", "west wildcard"):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(".row:not([hidden])")).to_have_count(1)
        holders = page.locator(".row:not([hidden]) pre").last
        expect(holders).to_be_visible()
        expect(holders).to_have_text("Secret east/wildcard (tls.crt)\nSecret west/wildcard (tls.crt)")
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".row:not([hidden])")).to_have_count(3001)


def test_it_works_by_keyboard_and_copies_a_command(visit, serve):
    page = visit(f"{serve('--demo').url}/", permissions=["clipboard-read", "clipboard-write"])
    page.keyboard.press("/")
    page.keyboard.type("NodeCSRPending")
    expect(page.get_by_role("status")).to_contain_text("Matching findings: 1.")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("button:focus")).to_have_attribute("data-copy", "done")
    assert page.evaluate("navigator.clipboard.readText()").startswith("oc describe csr/")


def test_markup_in_a_name_stays_text(visit, saved):
    page = visit(saved(items=[objects.tls_secret("shop", MARKUP, issue(MARKUP, ends=days(-1)))]))
    expect(page.locator(".row b")).to_have_text(MARKUP)
    expect(page.locator(".finding .place")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_policy_stops_a_script_that_got_in_anyway(visit, saved):
    page = visit(saved("--demo"))
    inject = "Object.assign(document.head.appendChild(document.createElement('script')), {text: 'window.ran = 1'})"
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate(f"void {inject}")
    assert page.evaluate("window.ran") is None
    page.complaints.clear()


def test_it_fits_a_phone_in_light_and_dark(visit, saved):
    url, backgrounds = saved("--demo"), set()
    for scheme in ("light", "dark"):
        page = visit(url, color_scheme=scheme, viewport={"width": 360, "height": 740})
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
