import pytest

from tests.support.checks import IMPORT, report_for

ABOVE = f"""{IMPORT}
test.describe('cart', () => {{
  test('sleeps', async ({{ page }}) => {{
    await page.waitForTimeout(5);
    await expect(page).toHaveTitle('Cart');
  }});

  test('is being typed', async ({{ page }}) => {{
"""


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "    await page.",
        "    await expect(page.getByRole(\n  });\n});\n",
        "    await page.goto('/\n  });\n});\n",
        "    if (ready) {\n  });\n});\n",
        "    await page.goto('/');\n",
    ],
)
def test_what_is_whole_keeps_its_findings_and_what_is_not_gets_none(tmp_path, rest):
    report = report_for(tmp_path, {"a.spec.ts": ABOVE + rest}, "WAIT-001", "WAIT-102", "ASR-001")
    assert [(found.rule_id, found.range.line) for found in report.findings] == [("WAIT-001", 5)]
    assert [entry.partly for entry in report.skipped] == [True]


def test_syntax_that_the_grammar_lacks_costs_only_its_own_line(tmp_path):
    spec = f"{IMPORT}export type * from './a';\ntest('idle', async () => {{}});\n"
    report = report_for(tmp_path, {"a.spec.ts": spec}, "ASR-001")
    assert [found.range.line for found in report.findings] == [3]
    assert report.skipped[0].reason == "partly read: syntax not understood on line 2"


@pytest.mark.parametrize(
    "opened", ["await page.route('/a', route => {", "if (ready) {", "f(() => {"]
)
def test_the_tests_below_an_unclosed_brace_are_not_called_nested(tmp_path, opened):
    below = "test('next', async ({ page }) => {\n  await page.goto('/');\n});\n"
    spec = f"{IMPORT}test('t', async ({{ page }}) => {{\n  {opened}\n}});\n{below * 2}"
    assert report_for(tmp_path, {"a.spec.ts": spec}, "HLT-106").findings == []


def test_an_import_with_no_name_typed_yet_costs_no_finding(tmp_path):
    spec = f"{IMPORT}import {{ test as own }} from '';\nown('t', async () => {{}});\ntest.only('u', () => {{}});\n"
    report = report_for(tmp_path, {"a.spec.ts": spec}, "HLT-101")
    assert [found.range.line for found in report.findings] == [4]


BODY = "test('t', async ({ page }) => { await page.waitForTimeout(5); });\n"


@pytest.mark.parametrize(
    "spec",
    [
        f"<<<<<<< HEAD\n{IMPORT}=======\n{IMPORT}>>>>>>> other\n{BODY}",
        f"import {{ test, expect  from '@playwright/test';\n{BODY}",
        f"/* {IMPORT}{BODY}",
        "this is no longer ) a spec\n",
        f"import {{ expect }} from '@playwright/test';\nimport {{ test }} from './gone';\n{BODY}",
    ],
)
def test_a_spec_whose_tests_are_lost_does_not_vanish(tmp_path, spec):
    [file] = report_for(tmp_path, {"a.spec.ts": spec}).files
    assert len(file.skipped) == 1


def test_a_broken_file_of_another_tool_is_not_ours_to_list(tmp_path):
    files = {
        "playwright.config.ts": "export default { testDir: 'tests' };",
        "tests/unit.test.ts": "import { test } from 'vitest';\ntest('a', () => { ) });",
        "src/broken.ts": "export const = ;",
    }
    assert report_for(tmp_path, files).skipped == []
