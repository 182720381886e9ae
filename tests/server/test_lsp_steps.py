"""Hovering a test's title lists its steps."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.checks import IMPORT
from tests.support.lsp import Editor
from tests.support.project import write_files

PAGE = """\
import type { Page } from '@playwright/test';
const FADE = 250;
export class Till {
  payButton;
  constructor(readonly page: Page) {
    this.payButton = page.getByRole('button');
  }
  async pay(pause = 100) {
    await this.page.getByLabel('Password').fill('Tr0ub4dor&3');
    await this.payButton.click();
    await this.page.waitForTimeout(pause);
    await this.page.waitForTimeout(2 * FADE);
  }
}
"""
CHECK = "await expect(page).toHaveTitle('Paid');"
CLICK = "await page.getByText('Next').click();"


@pytest.fixture
def hovered(editor, project):
    def hover(*statements, above=""):
        write_files(project, {"pages (new)/till.ts": PAGE})
        file = project / "tests/till.spec.ts"
        body = "\n".join(statements)
        head = f"{IMPORT.strip()} import {{ Till }} from '../pages (new)/till'; {above}"
        editor.open(file, f"{head}\ntest('buys a mug', async ({{ page }}) => {{\n{body}\n}});\n")
        assert "steps" not in str(editor.hover(file, "async ({ page }) => {\n"))
        return editor.hover(file, "a mug")["value"].split("---\n\n")[-1]

    return hover


def tokens(markdown):
    parser = MarkdownIt()
    parser.validateLink = lambda _: True
    _, inline, _ = parser.parse(markdown)
    return inline.children


def rows(markdown):
    """As a reader sees them, with stars around what is bold."""
    signs = {"hardbreak": "\n", "strong_open": "*", "strong_close": "*"}
    return "".join(signs.get(each.type, each.content) for each in tokens(markdown)).split("\n")


def test_steps_lead_through_hooks_and_helpers_with_sleeps_and_the_unchecked_end_marked(hovered):
    hook = "test.beforeEach(({ page }) => page.goto('/'));"
    shown = hovered(
        *("await new Till(page).pay();", CHECK, CLICK, "await page.waitForTimeout(1000);"),
        above=hook,
    )
    assert rows(shown) == [
        "*8 steps*: 1 check, 3 sleeps of 1.6 s, 2 steps unchecked at the end",
        "Set-up: goto",
        "3 pay → fill, payButton.click, *sleep of 100 ms*, *sleep of 500 ms*",
        "4 expect(page).toHaveTitle('Paid')",
        "5 *unchecked* page.getByText('Next').click()",
        "6 *unchecked* *sleep of 1 s* page.waitForTimeout(1000)",
    ]


def test_each_step_links_to_its_place(hovered, project):
    links = [
        each.attrs["href"] for each in tokens(hovered("await new Till(page).pay(7);")) if each.attrs
    ]
    till = (project / "pages (new)/till.ts").as_uri()
    assert links[0] == f"{(project / 'tests/till.spec.ts').as_uri()}#L3,7"
    assert links[1:] == [f"{till}#L{line},11" for line in (9, 10, 11, 12)]


@pytest.mark.parametrize(
    ("ending", "is_marked"),
    [
        (CHECK, False),
        ("await page.waitForURL('/done');", False),
        ("await outOfSight(page);", False),
        ("await page.waitForLoadState();", True),
        ("await page.screenshot();", True),
        (f"try {{ {CHECK} }} catch {{}}", True),
        (f"page.on('load', async () => {{ {CHECK} }});", True),
    ],
)
def test_only_what_nothing_may_check_is_unchecked(hovered, ending, is_marked):
    assert ("unchecked" in hovered(CHECK, CLICK, ending)) is is_marked


def test_a_long_test_is_folded_around_what_is_marked(hovered):
    filler = [CLICK, CHECK] * 50
    shown = rows(hovered(*filler, "await page.waitForTimeout(300);", *filler, CLICK, CLICK))
    assert len(shown) == 9
    assert "103 *sleep of 300 ms* page.waitForTimeout(300)" in shown
    assert "204 *unchecked* page.getByText('Next').click()" in shown
    counts = [int(n) for row in shown if "–" in row for n in re.findall(r" (\d+) ", row)]
    assert sum(counts) + sum("–" not in row for row in shown[1:]) == 203


def test_a_fold_counts_the_sleeps_in_it(hovered):
    shown = "\n".join(rows(hovered(*[CLICK, "await page.waitForTimeout(10);", CHECK] * 20))[1:])
    assert sum(map(int, re.findall(r"sleeps? of (\d+) ms", shown))) == 200


def test_passwords_are_masked_and_code_stays_code(hovered):
    shown = hovered(
        "await page.getByLabel('Password').fill('hunter2-hunter2');",
        "await new Till(page).pay();",
        "await page.getByText(`[a](command:x) <b>`).click();",
        "await page['`` [b](c) **']();",
        CHECK,
    )
    assert "hunter2" not in shown and "Tr0ub4dor" not in shown
    assert "5 page.getByText(`[a](command:x) <b>`).click()" in rows(shown)
    assert all(each.attrs["href"].startswith("file:") for each in tokens(shown) if each.attrs)
    assert not any("html" in each.type for each in tokens(shown))


def test_plain_text_has_no_markup_and_an_untitled_buffer_no_links(editor, project):
    text = f"{IMPORT}test('buys a mug', async ({{ page }}) => {{\n{CHECK}\n}});\n"
    with Editor(project, capabilities={}) as plain:
        plain.open(project / "tests/till.spec.ts", text)
        shown = plain.hover(project / "tests/till.spec.ts", "a mug")["value"]
    assert shown == "1 step: 1 check\n3 expect(page).toHaveTitle('Paid')"
    editor.open("untitled:Untitled-1", text)
    assert "](" not in editor.hover("untitled:Untitled-1", "a mug")["value"]
