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


def test_the_cards_the_filter_and_the_tables_count_alike(tmp_path):
    files = spec(case("a", "await page.waitForTimeout(500);", CHECK), case("later", ""))
    document = audit(tmp_path, files, "--html", "audit.html")
    summary = document["summary"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page()
        page.goto((tmp_path / "audit.html").as_uri())
        cards = page.locator(".figure")
        for word, count in (("critical gap", "criticalGaps"), ("adequate", "adequate")):
            expect(page.get_by_label(f"{word} {summary[count]}")).to_be_visible()
            card = cards.filter(has_text=word)
            expect(card).to_contain_text(f"{summary[count]}of {summary['scored']} scored")
        expect(cards.filter(has_text="Skipped")).to_contain_text("0besides 1 placeholder")
        plan = page.locator("section", has=page.get_by_text("Priority Action Plan"))
        expect(plan.get_by_role("listitem")).to_have_count(3)
        expect(plan.locator("tbody tr")).to_have_count(len(document["actionPlan"]) - 3)
        clipped = "all => all.filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)"
        assert plan.locator("li, .scrolls").evaluate_all(f"({clipped})") == []
