import pytest

from suitewise_server.mcp.roots import Roots
from suitewise_server.mcp.tools import review_snippet
from tests.support.project import write_files
from tests.support.small_suite import (
    CART_PAGE_WITHOUT_CHECK,
    CART_SPEC,
    PLAYWRIGHT_CONFIG,
    REASON,
    SLEEP,
    spec,
)

BARE_TEST = spec(SLEEP).partition("\n\n")[2]
METHOD = "async pay() { await this.page.waitForTimeout(500); }"


@pytest.fixture
def roots(tmp_path):
    return Roots([str(tmp_path)])


def found_in(roots, code, path=None):
    """The rule ids, once each finding is seen to lie on its own code in the snippet."""
    review = review_snippet(roots, code, path)
    for found in review.findings:
        line = code.splitlines()[found.line - 1]
        assert line[found.column - 1 :].startswith(found.match.splitlines()[0])
        assert (
            found.end_line > found.line
            or line[found.column - 1 : found.end_column - 1] == found.match
        )
    return [found.rule_id for found in review.findings]


@pytest.mark.parametrize(
    "code",
    [
        spec(SLEEP),
        BARE_TEST,
        BARE_TEST.replace("\n", "\r\n"),
        SLEEP,
        f"/* 🙂 */ await page.goto('/'); {SLEEP} // no newline follows",
        f"const tab = await context.newPage();\n{SLEEP.replace('page', 'tab')}\nreturn tab;",
        "await this.page.waitForTimeout(500);",
        METHOD,
        f"/** Pays. */\nprivate {METHOD}\n\nget total() {{ return this.page.getByTestId('total'); }}",
        f"constructor(private page: Page) {{}}\n{METHOD}",
        f"export class Checkout {{\n  constructor(readonly page: Page) {{}}\n  {METHOD}\n}}",
        f"class Checkout extends BasePage {{\n  {METHOD}\n}}",
        f"async function pay(tab: Page) {{\n  {SLEEP.replace('page', 'tab')}\n}}",
        f"```ts\n{BARE_TEST}```\n",
        spec(SLEEP).replace("@playwright/test", "../fixtures"),
        spec(SLEEP).replace("import { test, expect } from '@playwright/test'", "const { test, expect } = require('./base')"),
        spec(SLEEP).replace("test, expect", "test"),
        f"import {{ Cart }} from './cart';\n{SLEEP}",
        f"import {{ Page }} from '@playwright/test';\n\n{METHOD}",
        f"test('pays', async ({{ page }}) => {{\n  {SLEEP}\n  ...\n}});",
        spec("await mount(<Cart items={[]} />);", SLEEP),
        spec("const total = <number>price;", SLEEP),
    ],
)  # fmt: skip
def test_each_shape_gives_its_own_finding_and_no_other(roots, code):
    assert found_in(roots, code) == ["WAIT-001"]
    assert review_snippet(roots, code).skipped == []


@pytest.mark.parametrize(
    ("code", "rule_ids"),
    [
        ("await page.goto('/');", []),
        ("test('opens', async ({ page }) => { await page.goto('/'); });", ["ASR-001"]),
        ("test('opens', async ({ cart }) => { await cart.looksEmpty(); });", []),
        ("test('opens', async () => { await cartIsEmpty(); });", []),
        ("expect(page.getByText('Paid')).toBeVisible();", ["ASR-004"]),
        ("async pay() { this.page.getByText('Pay').click(); }", ["WAIT-102"]),
        ("const page = book.pages[0];\npage.click();", []),
        (PLAYWRIGHT_CONFIG.replace("use:", "retries: 9, use:").partition("\n")[2], ["CI-002"]),
        ("// suitewise-disable-next-line WAIT-001 -- meh\n" + SLEEP, ["SUP-001", "WAIT-001"]),
        (f"// suitewise-disable-next-line WAIT-001 -- {REASON}\n{SLEEP}", []),
        (f"// suitewise-disable-next-line WAIT-001 -- {REASON}\n{METHOD}", []),
    ],
)
def test_nothing_is_invented_or_lost(roots, code, rule_ids):
    assert found_in(roots, code) == rule_ids


def test_a_snippet_that_was_cut_short_is_listed_as_partly_read(roots):
    code = f"{BARE_TEST}test('next', async ({{ page }}) => {{\n"
    assert "ASR-001" not in found_in(roots, code)
    assert "partly read" in review_snippet(roots, code).skipped[0].reason


def test_a_syntax_error_hides_no_finding_elsewhere(roots):
    code = f"{SLEEP}\nconst = ;\n"
    assert found_in(roots, code) == ["WAIT-001"]
    assert "line 2" in review_snippet(roots, code).skipped[0].reason


def test_another_runners_test_is_said_to_be_unchecked(roots):
    review = review_snippet(roots, "import { test } from 'vitest';\ntest('adds', () => {});")
    assert review.findings == []
    assert "not Playwright code" in review.skipped[0].reason


def test_with_a_path_its_imports_and_config_are_followed(project):
    write_files(
        project,
        {
            "pages/cart.ts": CART_PAGE_WITHOUT_CHECK,
            "tests/suitewise.config.json": '{"rules": {"WAIT-001": "off"}}',
        },
    )
    roots = Roots([str(project)])
    assert found_in(roots, CART_SPEC) == []
    assert found_in(roots, CART_SPEC, "tests/new.spec.ts") == ["ASR-001"]
    assert found_in(roots, SLEEP, "tests/new.spec.ts") == []
    assert found_in(roots, "FROM mcr.microsoft.com/playwright:latest", "Dockerfile") == ["CI-004"]
    assert not (project / "tests/new.spec.ts").exists()


def test_a_password_stays_masked(roots):
    review = review_snippet(roots, spec("await page.getByLabel('Password').fill('Tr0ub4dor&3');"))
    assert [found.rule_id for found in review.findings] == ["ISO-101"]
    assert "Tr0ub4dor" not in review.model_dump_json()
