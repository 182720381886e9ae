import re

import pytest

from scripts.precision.sample import main
from tests.support.project import REPOSITORY, write_files
from tests.support.tools import require_node_modules

SLEEPS = "  await page.waitForTimeout(50);\n" * 15
SPEC = f"""import {{ test }} from '@playwright/test';
test('waits', async ({{ page }}) => {{
  await page.locator('.pay').click();
{SLEEPS}}});
"""


@pytest.fixture
def suites(tmp_path):
    write_files(tmp_path, {"one/a.spec.ts": SPEC, "two/a.spec.ts": SPEC})
    return [str(tmp_path / "one"), str(tmp_path / "two")]


def headings(text):
    return re.findall(r"^## (.+)", text, re.MULTILINE)


def test_errors_are_drawn_over_all_suites_whatever_their_order(suites, capsys):
    main([*suites, "--context", "1"])
    first = capsys.readouterr().out
    assert headings(first) == ["ASR-001: 2 of 2", "WAIT-001: 20 of 30"]
    assert "\n>    2 test('waits', async ({ page }) => {\n     3   await page.locator" in first
    main([*reversed(suites), "--context", "1"])
    assert capsys.readouterr().out == first


def test_the_plugin_gives_its_errors_and_expect_expect(suites, capsys):
    node_modules = require_node_modules(REPOSITORY / "tests" / "benchmarks")
    write_files(suites[0], {"b.js": "page.waitForNavigation();", "broken.ts": "test(("})
    main([*suites, "--plugin", str(node_modules)])
    printed = capsys.readouterr().out
    assert "playwright/expect-expect: 2 of 2" in headings(printed)
    assert "playwright/no-wait-for-navigation: 1 of 1" in headings(printed)
    assert "no-wait-for-timeout" not in printed
    assert "skipped broken.ts: Parsing error" in printed
