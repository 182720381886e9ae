import json

import pytest

from tests.support.checks import IMPORT, assert_marked
from tests.support.command_line import spec

PAGES = """
import type { Locator, Page } from '@playwright/test';
export class Base { constructor(readonly page: Page) {} async reset() {} }
export class Cart extends Base { async empty() {} }
export class Other { async empty() {} getByTitle(_: string) {} }
export async function legacyLogin(page: Page) { await page.goto('/'); }
export const SELECTORS = { cell: '.ant-table td' };
"""
USES = "import { Base, Cart, Other, legacyLogin as login, SELECTORS } from './pages';\n"


def check(root, rule, files):
    config = {"customRules": [{"id": "SHOP-001", "message": "Not here.", **rule}]}
    files = {name: text.replace("// want", "// want SHOP-001") for name, text in files.items()}
    assert_marked(root, {"suitewise.config.json": json.dumps(config), **files}, "SHOP")


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        (
            {"call": "Page.getByTitle"},
            [
                "const tab = page, cart = new Cart(page);",
                "tab.getByTitle('a'); // want",
                "cart.page.getByTitle('a'); // want",
                "page?.['getByTitle']('a'); // want",
                "page.getByRole('row').getByTitle('a');",
                "new Other().getByTitle('a');",
                "globalThis.unknown.getByTitle('a');",
            ],
        ),
        (
            {"call": ["Cart.empty", "Base.reset", "legacyLogin"]},
            [
                "await new Cart(page).empty(); // want",
                "await new Cart(page).reset(); // want",
                "await new Other().empty();",
                "await login(page); // want",
            ],
        ),
        ({"call": "Mouse.*"}, ["await page.mouse.move(1, 1); // want", "await page.click('a');"]),
        (
            {"call": ["test.slow", "Math.random", "console.log"]},
            [
                "const it = test; it.slow(); // want",
                "Math.random(); // want",
                "{ const console = { log() {} }; console.log(); }",
                "console.log(1); // want",
            ],
        ),
        (
            {"matcher": ["toBeTruthy", "not.toBe"]},
            [
                "const check = expect.configure({ timeout: 1 });",
                "check(1).toBeTruthy(); // want",
                "expect.soft(1).not.toBe(2); // want",
                "expect(1).toBe(1); expect(1).not.toBeNull();",
            ],
        ),
        (
            {"selector": "/\\.ANT-(\\w{1,40}\\s?){1,9}/gi"},
            ["page.locator(SELECTORS.cell); // want", "page.getByText('.ant-table');"],
        ),
        (
            {"role": "alert"},
            ["const role = 'alert'; page.getByRole(role); // want", "page.getByText('alert');"],
        ),
        (
            {"title": "^should", "of": "step"},
            ["await test.step('should pay', () => {}); // want", "await test.step('a', () => {});"],
        ),
    ],
    ids=lambda value: str(value)[:40],
)
def test_it_matches_by_origin(tmp_path, rule, lines):
    code = USES + spec(*lines, title="should work")
    check(tmp_path, rule, {"a.spec.ts": code, "pages.ts": PAGES})


def test_a_call_is_reported_in_the_page_object_and_not_where_that_is_used(tmp_path):
    page = PAGES + "export const help = (page: Page) => page.getByTitle('?'); // want\n"
    code = "import { help } from './pages';\n" + spec("await help(page).click();")
    check(tmp_path, {"call": "getByTitle"}, {"a.spec.ts": code, "pages.ts": page})


def test_an_import_in_each_of_its_forms(tmp_path):
    rule = {"import": "@playwright/test", "names": ["test"], "except": ["e2e/fixtures.ts"]}
    body = "it('a', async () => {});\n"
    files = {
        "e2e/fixtures.ts": f"{IMPORT}export const it = test.extend({{}});",
        "e2e/good.spec.ts": f"import {{ expect }} from '@playwright/test';\n"
        f"import {{ it }} from './fixtures';\n{body}",
        "e2e/a.spec.ts": f"import {{\n  expect,\n  test as it, // want\n}} from 'playwright/test';\n{body}",
        "e2e/b.spec.js": f"const {{ test: it }} = require('@playwright/test'); // want\n{body}",
        "e2e/c.spec.ts": f"import * as pw from '@playwright/test';\nconst it = pw.test; // want\n{body}",
        "e2e/d.spec.ts": f"import it from '@playwright/test'; // want\n{body}",
        "e2e/barrel.ts": "export { test } from '@playwright/test'; // want\n",
    }
    check(tmp_path, rule, files)


def test_an_imported_file_is_known_under_any_alias_and_only_in_the_files_named(tmp_path):
    files = {
        "tsconfig.json": '{"compilerOptions": {"paths": {"@e2e/*": ["./e2e/*"]}}}',
        "e2e/pages.ts": PAGES,
        "e2e/new/a.spec.ts": "import { Cart } from '@e2e/pages'; // want\n" + spec(),
        "e2e/new/b.spec.ts": "import { Cart } from '../pages'; // want\n" + spec(),
        "e2e/old/a.spec.ts": "import { Cart } from '../pages';\n" + spec(),
    }
    check(tmp_path, {"import": "./e2e/pages.ts", "files": ["e2e/new"]}, files)


def test_a_pattern_that_would_backtrack_for_ever_gives_its_answer(tmp_path):
    long = "a" * 50_000
    code = spec(f"page.locator('{long}!');", f"page.locator('{long}'); // want")
    check(tmp_path, {"selector": "^(a+)+(a|aa)*$"}, {"a.spec.ts": code})
