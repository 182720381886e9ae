"""The work of a check grows in step with the file, whatever the file repeats."""

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.project import write_files
from tests.support.work import assert_grows_in_step

HEAD = "import { test, expect } from '@playwright/test';\n"


def in_a_test(start, line):
    return f"test('t', async ({{ page }}) => {{ {start}\n", line, "});"


LOCATOR = "let l = page.locator('a');"
CLICK = "await page.getByText('a#').click();"
HIDDEN = "await expect(page.getByText('a#')).toBeHidden();"
# What comes first, the line that is repeated with its number for #, and what comes last.
SHAPES = {
    "a variable made from itself": in_a_test(LOCATOR, "l = l.getByRole('row'); await l.click();"),
    "the same through a constant": in_a_test(LOCATOR, "const c# = l.getByRole('row'); l = c#;"),
    "a field made from itself": (
        "class A { constructor(page) { this.l = page.locator('a'); }\n",
        "async m#() { this.l = this.l.getByRole('row'); await this.l.click(); }",
        "}\ntest('t', async ({ page }) => { await new A(page).m0(); });",
    ),
    "reads into one variable": in_a_test(
        "let v;", "v = await page.getByText('a').textContent(); expect(v).toBe('x');"
    ),
    "promises in one variable": in_a_test(
        "let p;", f"p = page.waitForResponse('a'); {CLICK} await p;"
    ),
    "early returns": in_a_test("", f"if (await page.getByText('b').isVisible()) return; {HIDDEN}"),
    "early checks of absence": in_a_test("", f"await page.goto('/'); {HIDDEN}"),
    "late waits": in_a_test("", f"{CLICK}\nawait page.waitForResponse('x');"),
    "dropped promises": in_a_test("", "page.getByText('a#').click();"),
    "sleeps": in_a_test("", f"{CLICK}\nawait page.waitForTimeout(100);"),
    "tests with modifiers": (
        "",
        "test('t#', async ({ context }) => { test.slow(); await context.storageState(); });",
        "",
    ),
    "describes with hooks": (
        "",
        "test.describe('d#', () => { test.afterEach(() => {}); test('t', () => {}); });",
        "",
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_line_that_is_repeated(tmp_path, shape):
    first, line, last = SHAPES[shape]

    def prepare(size):
        lines = "".join(line.replace("#", str(number)) + "\n" for number in range(size))
        write_files(tmp_path, {"a.spec.ts": HEAD + first + lines + last})
        return lambda: check(tmp_path)

    assert_grows_in_step(prepare, 120)


def test_a_long_hook_that_many_tests_share(tmp_path):
    def prepare(size):
        hooks = [
            f"test.{kind}(async ({{ page }}) => {{ {CLICK * size} }});"
            for kind in ("beforeEach", "afterEach")
        ]
        tests = [f"test('t{n}', async ({{ page }}) => {{ {CLICK} }});" for n in range(size)]
        write_files(tmp_path, {"a.spec.ts": "\n".join((HEAD, *hooks, *tests))})
        return lambda: check(tmp_path)

    assert_grows_in_step(prepare, 120)


def test_a_variable_with_many_assignments_is_still_known(tmp_path):
    first, line, last = in_a_test(LOCATOR, "l = l.getByRole('row');\n")
    write_files(tmp_path, {"a.spec.ts": f"{HEAD}{first}{line * 200}l.click();{last}"})
    assert any("click" in finding.match for finding in check(tmp_path).findings)


def check(root):
    report = Workspace(root, RULES).check()
    assert not report.skipped
    return report
