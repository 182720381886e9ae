"""The audit's page, in real Chromium."""

from playwright.sync_api import expect, sync_playwright

from tests.support.audit import CHECK, audit, case, spec
from tests.support.tools import chromium_path

HOSTILE = "</script><img src=x onerror=document.title=1>"


def test_the_page_shows_scores_and_code_as_text_and_asks_for_nothing(tmp_path):
    files = spec(
        case("a", "await page.waitForTimeout(500);", CHECK), case(HOSTILE, head="test.skip")
    )
    audit(tmp_path, files, "--html", "audit.html")
    executable, address = chromium_path(), (tmp_path / "audit.html").as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable).new_page()
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.goto(address)
        expect(page.locator(".bars li")).to_have_count(18)
        expect(page.get_by_role("cell", name=HOSTILE)).to_be_visible()
        expect(page.locator("img")).to_have_count(0)
        page.keyboard.press("/")
        page.keyboard.type("Fixed sleeps")
        entry = page.locator(".entry:visible")
        expect(entry).to_have_count(1)
        entry.locator("summary").press("Enter")
        expect(entry.locator("pre")).to_have_text("await page.waitForTimeout(500);")
        assert events == [address]
