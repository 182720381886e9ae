"""The pages, in real Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from suitewise.findings import Excerpt, FileReport, Finding, Identity, Range, Report, Severity
from suitewise_hooks.main import run
from suitewise_reports.output.html.render import render_html
from suitewise_reports.output.score_page import score_page
from tests.support import scan_samples as samples
from tests.support.project import write_files
from tests.support.scanning import scan
from tests.support.tools import chromium_path

HOSTILE = "</script><img src=x onerror=\"document.title='run'\">\u202e"


@pytest.fixture(scope="module")
def browser():
    executable = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page asks for anything or breaks its own policy."""
    troubles, pages = [], []

    def open_page(path, **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


def finding(number, text="await page.waitForTimeout(500);"):
    rule_id, severity = [("WAIT-001", Severity.ERROR), ("WAIT-003", Severity.WARNING)][number % 2]
    where, excerpt = Range(number + 1, 7, number + 1, 11), Excerpt(number + 1, (text,))
    return Finding(
        *(rule_id, "wait-discipline", severity, False, "Fixed sleep", text, "It races."),
        *(
            f"/suite/{number}-{text[:60].replace('/', '')}.ts",
            where,
            text,
            excerpt,
            Identity("", ""),
        ),
    )


def scorecard(folder, findings):
    file = FileReport(
        "/suite/a.ts", True, tuple(findings), tests=1, opportunities={"wait-discipline": 90}
    )
    report = Report((file,))
    path = folder / "score.html"
    path.write_text(render_html(score_page(report, "/suite", "suite")), "utf-8")
    return path


def test_findings_are_filtered_and_opened_by_keyboard(tmp_path, visit):
    page = visit(scorecard(tmp_path, [finding(0), finding(1), finding(2, "await nap.time();")]))
    shown = page.locator(".entry:visible")
    for key in ("Tab", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text("WAIT-003")
    for key in ("Space", "Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_label("Rule")).to_have_value("WAIT-001")
    expect(shown).to_have_count(2)
    page.keyboard.type("/NAP")
    expect(page.get_by_role("status")).to_have_text("1 of 3 match")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("mark:visible")).to_have_text("nap.")


def test_a_users_text_stays_text(tmp_path, visit):
    page = visit(scorecard(tmp_path, [finding(0, HOSTILE)]))
    page.get_by_role("button", name="Expand all").click()
    expect(page.locator("pre")).to_have_text(HOSTILE.replace("\u202e", "\\u202e"))
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_the_policy_refuses_any_other_script(tmp_path, browser):
    path = scorecard(tmp_path, [finding(0)])
    path.write_text(
        path.read_text().replace("<main>", "<main><script>document.title='run'</script>")
    )
    page = browser.new_page()
    page.goto(path.as_uri())
    assert page.title() == "Hygiene scorecard: suite"


def test_thousands_of_findings_are_shown_in_parts_and_all_searched(tmp_path, visit):
    page = visit(scorecard(tmp_path, map(finding, range(3000))))
    expect(page.locator("#count")).to_have_text("3,000 of 3,000 match; showing the first 100")
    page.locator("#more").click()
    expect(page.locator(".entry:not([hidden])")).to_have_count(600)
    page.locator("#text").fill("2999-")
    expect(page.locator(".entry:not([hidden])")).to_have_count(1)


def test_it_reads_without_script_in_the_dark_and_on_a_phone(tmp_path, visit):
    path = scorecard(tmp_path, [finding(0, "x" * 5000)])
    expect(visit(path, java_script_enabled=False).locator(".entry")).to_be_visible()
    page = visit(path, color_scheme="dark", viewport={"width": 375, "height": 700})
    page.locator("summary").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 26)")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_map_is_sized_by_code_and_leads_to_each_verdict(tmp_path, visit):
    name = "<i onclick='x'>"
    files = {**samples.PYTHON, f"src/{name}/big.py": "def f():\n" + "    x = 1\n" * 8}
    scan(tmp_path, files, "--html", tmp_path / "scan.html")
    page = visit(tmp_path / "scan.html")
    boxes = [rect.bounding_box() for rect in page.locator(".tile rect").all()]
    large, small = (box["width"] * box["height"] for box in boxes)
    assert large / small == pytest.approx(3, rel=0.05)
    page.get_by_label("Group").select_option("test-model")
    page.get_by_role("link", name=f"{name}: untested, 9 lines").press("Enter")
    expect(page.locator("[open] > summary")).to_be_focused()
    expect(page.locator("[open]")).to_contain_text(f"{name} is untested")
    assert page.locator("i").count() == 0


def test_going_back_keeps_the_list_and_its_filter_together(tmp_path, visit):
    page = visit(scorecard(tmp_path, map(finding, range(30))))
    page.get_by_role("checkbox").first.uncheck()
    page.get_by_label("Text").fill("21-")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_role("checkbox").first).not_to_be_checked()
    expect(page.get_by_label("Text")).to_have_value("21-")
    expect(page.locator(".entry:visible")).to_have_count(1)
    page.get_by_label("Text").clear()
    expect(page.locator(".entry:visible")).to_have_count(15)


def test_printing_keeps_every_finding_with_its_code(tmp_path, visit):
    page = visit(scorecard(tmp_path, map(finding, range(202))))
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printed = [...document.querySelectorAll("pre")].filter((e) => e.checkVisibility());
    })""")
    page.pdf()
    assert page.evaluate("printed.length") == 202
    expect(page.locator(".entry:visible")).to_have_count(100)
    expect(page.locator(".entry[open]")).to_have_count(0)


@pytest.mark.parametrize("width", [375, 768, 1280])
def test_every_component_is_named_and_nothing_runs_off_the_screen(tmp_path, visit, width):
    sizes = {f"a_rather_long_component_name_{n}": 1 for n in range(12)} | {"x": 900, "y": 900}
    files = {f"src/{name}/a.py": "def f():\n" + "    x = 1\n" * n for name, n in sizes.items()}
    result = scan(tmp_path, samples.PYTHON | files, "--html", tmp_path / "scan.html")
    page = visit(tmp_path / "scan.html", viewport={"width": width, "height": 700})
    named = page.locator(".tile:visible > text:first-of-type, .tiles b:visible")
    assert sorted(named.all_text_contents()) == sorted(result.grades)
    assert page.locator(".tile:not(:has(text))").count() == 0
    overflowing = """[document.documentElement, ...document.querySelectorAll(".card, .scrolls")]
        .filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent.slice(0, 60))"""
    assert page.evaluate(overflowing) == []
    page.locator(".tiles").get_by_role("link", name="name_11 untested").click()
    expect(page.locator("[open]")).to_contain_text("name_11 is untested")


def test_score_writes_a_page_with_passwords_masked(tmp_path, visit):
    spec = """import { test } from '@playwright/test';
        test('signs in', async ({ page }) => {
          await page.getByLabel('Password').fill('Tr0ub4dor&3x');
          await page.waitForTimeout(500);
        });"""
    write_files(tmp_path, {"a.spec.ts": spec})
    assert run(["score", str(tmp_path), "--html", str(tmp_path / "score.html")]) == 0
    assert "Tr0ub4dor" not in (tmp_path / "score.html").read_text()
    expect(visit(tmp_path / "score.html").locator("[data-kind=WAIT-001]")).to_contain_text(
        "a.spec.ts:4"
    )
