"""What cases cannot show of suite code: unknown answers, broken tsconfigs and edits."""

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.checks import IMPORT, report_for
from tests.support.project import write_files

SPEC = f"{IMPORT}test('t', async ({{ page }}) => {{ await page.goto('/'); }});\n"


@pytest.mark.parametrize(
    "options",
    [
        "testMatch: process.env.ONLY",
        "testMatch: new RegExp(process.env.ONLY)",
        "testMatch: ['other.ts', ...more()]",
        "testIgnore: process.env.CI ? '*.spec.ts' : []",
        "testDir: folder()",
        "projects: browsers.map(make)",
        "testMatch: /(a+)+b/",
        "testMatch: /((a|a))*b/",
        "testMatch: /a.*a.*a.*a.*a.*b/",
        r"testMatch: /\p{L}/u",
    ],
)
def test_what_cannot_be_worked_out_is_unknown(tmp_path, options):
    write_files(tmp_path, {"playwright.config.ts": f"export default {{ {options} }};"})
    config = Workspace(tmp_path, RULES).document("playwright.config.ts")
    assert config.would_run(str(tmp_path / f"{'a' * 60}.spec.ts")) is None


@pytest.mark.parametrize(
    ("files", "broken", "reason"),
    [
        ({}, "tsconfig.json", "not valid JSON on line 2"),
        ({"tsconfig.json": '{"extends": "./base"}'}, "base.json", "not valid JSON on line 2"),
        ({"tsconfig.json": '{"references": [{"path": "b.json"}]}'}, "b.json", "not valid JSON"),
        ({"playwright.config.ts": "export default { tsconfig: 'c.json' };"}, "c.json", "not valid"),
    ],
)
def test_a_broken_tsconfig_is_listed_once(tmp_path, files, broken, reason):
    files = {**files, broken: '{"a": 1\n"b": 2}', "e2e/a.spec.ts": SPEC, "e2e/b.spec.ts": SPEC}
    report = report_for(tmp_path, files, "ASR-001")
    [entry] = report.skipped
    assert entry.path == str(tmp_path / broken) and entry.reason.startswith(reason)
    assert len(report.findings) == 2


@pytest.mark.parametrize("text", ["", "{}", '\ufeff{ // none\n "compilerOptions": {}, }'])
def test_a_tsconfig_that_is_sound_or_not_the_suites_is_not_listed(tmp_path, text):
    files = {"e2e/tsconfig.json": text, "e2e/a.spec.ts": SPEC, "app/tsconfig.json": "{"}
    assert report_for(tmp_path, files).skipped == []


def test_a_tool_joins_the_suite_once_a_test_imports_it(tmp_path):
    nap = "export async function nap(page) { await page.waitForTimeout(500); }\n"
    write_files(tmp_path, {"scripts/nap.ts": nap, "a.spec.ts": SPEC})
    workspace = Workspace(tmp_path, RULES, select=["WAIT-001"], watch=True)
    assert workspace.check().findings == []
    write_files(tmp_path, {"a.spec.ts": "import { nap } from './scripts/nap';\n" + SPEC})
    assert str(tmp_path / "scripts/nap.ts") in workspace.refresh()
    assert len(workspace.check().findings) == 1
