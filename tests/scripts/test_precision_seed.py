import subprocess
import sys

import pytest

from scripts.precision.faults import classify, draw
from scripts.precision.seed import main
from scripts.precision.statements import awaited_statements, without_await
from scripts.precision.suites import Suite
from tests.support.project import REPOSITORY, write_files
from tests.support.tools import require_node_modules

SHOP = {
    "tsconfig.json": '{"compilerOptions": {"paths": {"@pages/*": ["./pages/*"]}}}',
    "pages/cart.ts": """import type { Page } from '@playwright/test';
export class Cart {
  constructor(private page: Page) {}
  goto() { return this.page.goto('/cart'); }
  total() { return 3; }
}
""",
    "e2e/cart.spec.ts": """\ufeffimport { test, expect } from '@playwright/test';\r
import { Cart } from '@pages/cart';\r
import { upload } from 'not-installed';\r
test('café 🛒', async ({ page }) => {\r
  const cart = new Cart(page);\r
  await cart.goto();\r
  await cart.total();\r
  await page.getByRole('button').click();\r
  await page.waitForURL('/paid');\r
  await upload('receipt');\r
  await expect(1 + 1).toBe(2);\r
  await expect(page.getByRole('status'))\r
    .toBeVisible();\r
});\r
""",
}


@pytest.fixture
def node_modules():
    return require_node_modules(REPOSITORY / "tests" / "benchmarks")


@pytest.mark.parametrize(
    ("code", "shapes"),
    [
        ("await expect.soft(a).not.toHaveText('x')", ["assertion"]),
        ("await expect.poll(read).toBe(1)", ["assertion"]),
        ("await expect(async () => { await a.click() }).toPass()", ["assertion", "action"]),
        ("await expect(a).toBe(1)", ["other assertion"]),
        ("await click(a)", ["call"]),
        ("const b = await a.click(); await promise; a.click() // await a.click()", []),
    ],
)
def test_statements_are_sorted_by_syntax(code, shapes):
    assert [one.shape for one in awaited_statements("a.js", code.encode())] == shapes


def test_removing_await_moves_nothing_and_joins_no_lines():
    source = b"await a()\nawait (await b()).c()\nif (x) await (d).e()\n"
    seeded = without_await(source, awaited_statements("a.ts", source))
    assert seeded == b"      a()\n;     (await b()).c()\nif (x)       (d).e()\n"


def test_the_draw_follows_the_seed_and_shares_no_line():
    source = b"await a.click(); await b.click();\n" * 50
    classes = {"actions": list(awaited_statements("a.ts", source))}
    assert draw(classes, 10, seed=1) == draw(classes, 10, seed=1) != draw(classes, 10, seed=2)
    assert sorted(one.lines[0] for one in draw(classes, 99, 1)["actions"]) == list(range(1, 51))


def test_the_compiler_decides_what_a_helper_is(tmp_path, node_modules):
    classes = classify(Suite(write_files(tmp_path, SHOP), "e2e"), node_modules)
    assert {name: [one.name for one in some] for name, some in classes.items()} == {
        "assertions": ["toBeVisible"],
        "actions": ["click"],
        "helpers": ["goto"],
        "untyped calls": ["upload"],
        "calls that return no promise": ["total"],
        "other Playwright calls": ["waitForURL"],
        "other matchers": ["toBe"],
    }


def test_both_tools_are_counted_and_the_misses_listed(tmp_path, node_modules, capsys):
    write_files(tmp_path, SHOP)
    main([f"{tmp_path}:e2e", "--misses", "--node-modules", str(node_modules)])
    lines = capsys.readouterr().out.splitlines()
    assert lines[4:8] == [
        "| assertions | 1 | 1 | 1 (100.0%) | 1 (100.0%) |",
        "| actions | 1 | 1 | 1 (100.0%) | 1 (100.0%) |",
        "| helpers | 1 | 1 | 1 (100.0%) | 0 (0.0%) |",
        "| untyped calls | 1 | 1 | 0 (0.0%) | 0 (0.0%) |",
    ]
    assert "- missed (untyped calls) e2e/cart.spec.ts:10 upload" in lines


def test_an_old_finding_earns_nothing_and_a_linked_original_is_untouched(tmp_path, capsys):
    spec = """import { test } from '@playwright/test';
import { retry } from 'not-installed';
test('pays', async ({ page }) => {
  page.reload(); await retry();
});
"""
    write_files(tmp_path, {"original.ts": spec, "shop/package.json": "{}"})
    (tmp_path / "shop" / "a.spec.ts").symlink_to(tmp_path / "original.ts")
    main([str(tmp_path / "shop")])
    assert "| untyped calls | 1 | 1 | 0 (0.0%) |" in capsys.readouterr().out
    assert (tmp_path / "original.ts").read_text() == spec


@pytest.mark.parametrize("arguments", [["{}:.."], ["{}/none"], ["{}", "--node-modules", "{}/none"]])
def test_a_wrong_folder_is_exit_2(tmp_path, arguments):
    command = [sys.executable, "-m", "scripts.precision.seed"]
    command += [one.format(tmp_path) for one in arguments]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no such folder" in done.stderr.splitlines()[-1]
