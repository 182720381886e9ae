"""Files as people really save them give the findings of clean ones."""

import codecs
import json
import os

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.project import run_cli, write_files

FILES = {
    "suitewise.config.json": '{\n  // café\n  "rules": { "LOC-002": "error" }\n}\n',
    "tsconfig.json": '{\n  // café\n  "compilerOptions": { "paths": { "@/*": ["./*"] } }\n}\n',
    "playwright.config.ts": "// café\nexport default {\n  retries: 5,\n};\n",
    "pages/menu.ts": (
        "import type { Page } from '@playwright/test';\n"
        "export class Menu {\n"
        "  constructor(private page: Page) {}\n"
        "  async open() {\n"
        "    await this.page.getByText('crème').nth(2).click();\n"
        "  }\n"
        "}\n"
    ),
    "tests/menu.spec.ts": (
        "import { test } from '@playwright/test';\n"
        "import { Menu } from '@/pages/menu';\n"
        "test('café', async ({ page }) => {\n"
        "  // suitewise-disable-next-line WAIT-001 -- the café widget gives no signal\n"
        "  await page.waitForTimeout(1);\n"
        "  /* é */ new Menu(page).open();\n"
        "});\n"
    ),
    "scenarios/a/b.jsonl": '{"scenario":"é","quality":{"impact":9}}\n{"key":"a"}\n',
    ".github/workflows/e2e.yml": "# café\njobs:\n  e2e:\n    container: mcr.microsoft.com/playwright\n",
}
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "lone CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE, unmarked": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}


def outcome(root):
    report = Workspace(root, RULES).check()
    assert report.skipped == []
    found = [*report.findings, *(entry.finding for entry in report.suppressed)]
    return [(os.path.relpath(f.path, root), f.range, f.rule_id, f.severity) for f in found]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    found = outcome(write_files(tmp_path_factory.mktemp("clean"), FILES))
    wanted = {"LOC-002", "ASR-001", "WAIT-102", "WAIT-001", "CI-002", "CI-004", "QLT-101"}
    assert wanted <= {rule for _, _, rule, _ in found}
    return found


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_encodings_and_line_ends(tmp_path, clean, save):
    write_files(tmp_path, {name: save(text) for name, text in FILES.items()})
    assert outcome(tmp_path) == clean


def test_tabs(tmp_path, clean):
    tabbed = {n: t if n.endswith(".yml") else t.replace("  ", "\t") for n, t in FILES.items()}
    found = outcome(write_files(tmp_path, tabbed))
    assert [(p, r.line, id) for p, r, id, _ in found] == [(p, r.line, id) for p, r, id, _ in clean]


def test_spaces_and_accents_in_the_path_and_symlinks_with_loops(tmp_path, clean):
    root = write_files(tmp_path / "build" / "mes données [1]", FILES)
    (root / "tests/loop").symlink_to(root)
    (root / "tests/again.spec.ts").symlink_to("menu.spec.ts")
    (tmp_path / "link").symlink_to(root)
    assert outcome(root) == clean
    assert outcome(tmp_path / "link") == clean


def test_a_run_from_a_subfolder_in_the_c_locale(tmp_path, clean):
    write_files(tmp_path, FILES)
    env = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    found = json.loads(run_cli("check", "--json", cwd=tmp_path / "tests", env=env).stdout)[
        "findings"
    ]
    assert [(f["line"], f["column"], f["ruleId"]) for f in found] == [
        (where.line, where.column, rule)
        for path, where, rule, _ in clean
        if path.startswith("tests") and rule != "WAIT-001"
    ]
    assert "ASR-001" in run_cli("check", cwd=tmp_path / "tests", env=env).stdout
