"""Compares the files that we say Playwright runs and imports with those that it does."""

import os

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.checks import IMPORT
from tests.support.playwright import report_of
from tests.support.project import write_files

FILES = """
    top.spec.ts e2e/a.spec.ts e2e/b.test.mjs e2e/Loud.SPEC.ts e2e/c.e2e.ts e2e/auth.setup.ts
    e2e/setup/d.spec.js e2e/.hidden/e.spec.ts e2e/slow/f.spec.tsx e2e/slower/g.spec.ts
    e2e/plain.ts e2e-old/h.spec.ts e2e/node_modules/i.spec.js api/j.spec.cts
""".split()
CONFIGS = [
    "",
    "testDir: './e2e'",
    "testDir: path.join(__dirname, 'e2e', 'slow')",
    "testMatch: '*.e2e.ts'",
    "testMatch: 'e2e/*.{spec,setup}.ts'",
    "testMatch: ['slow/**', /AUTH/i]",
    "testMatch: ['./e2e/a.spec.ts', 'top.*']",
    r"testMatch: /.*\.setup\.ts/",
    "testMatch: /my-setup/",
    r"testMatch: /e2e\/(?<kind>slow|setup)\/[a-f]\.\w+\.[jt]sx?$/",
    r"testMatch: /^((?!slow|\.setup).)*\.ts$/",
    "testIgnore: '**/slow/**'",
    "testIgnore: ['slow', 'e2e-*/*', /hidden/]",
    "testDir: 'e2e', testIgnore: 'slow*/**', projects: [{ name: 'a' }, { name: 'b', testDir: 'api' }]",
    "testIgnore: '**/e2e/**', projects: [{ testIgnore: '**/api/**' }]",
    "testMatch: '*.e2e.ts', projects: [{ ...shared }, { testMatch: undefined }]",
    "projects: [{ name: 'a', ...shared }, { name: 'b', testDir: 'api', dependencies: ['a'] }]",
]


def config(options):
    return f"""import path from 'path';
const shared = {{ testMatch: [...['plain.ts'], 'b.*'] }};
export default {{ {options} }};
"""


@pytest.mark.parametrize("options", CONFIGS)
def test_a_config_runs_the_files_that_playwright_lists(tmp_path, options):
    files = dict.fromkeys(FILES, f"{IMPORT}test('t', () => {{}});\n")
    root = write_files(tmp_path / "my-setup", files)
    # Beside the suite, since one of the patterns takes every file in it.
    is_beside = "my-setup" in options or "(?!" in options
    options = f"testDir: 'my-setup', {options}" if is_beside else options
    home = tmp_path if is_beside else root
    write_files(home, {"playwright.config.ts": config(options)})
    specs, top, _ = report_of(home, "--list")
    listed = {os.path.normpath(os.path.join(top, spec["file"])) for spec in specs}
    ours = Workspace(home, RULES).document("playwright.config.ts")
    paths = [str(root / name) for name in FILES]
    assert {path: ours.would_run(path) for path in paths} == {p: p in listed for p in paths}


MODULES = """
    s/a.js s/a.ts s/b.ts s/b.jsx s/c.jsx s/c.tsx s/d.tsx s/d.cjs s/e.cjs s/e.mjs s/f.cts s/f.mts
    s/g.jsx s/g.ts s/h.ts s/h/index.js s/i/index.js s/i/index.ts s/main/index.js s/main/lib/in.ts
    s/deep/lib/index.js s/lost/index.ts long/j.ts s/x/j.ts s/x/k.ts base/l.ts other/a.ts ref/m.ts
""".split()
RELATIVE = "a b c d e f g.js h i main deep".split()
ALIASED = "~/a ~/main ~/lost ~/x/j ~/x/k l @ref/m".split()
SETTINGS = {
    "s/main/package.json": '{"main": "lib/in.ts"}',
    "s/deep/package.json": '{"main": "lib"}',
    "s/lost/package.json": '{"main": "gone.js"}',
    "tsconfig.json": '{"extends": "./conf/base", "references": [{"path": "./conf/one.json"}]}',
    "conf/base.json": """{"compilerOptions": {"baseUrl": "../base",
        "paths": {"~/*": ["../gone/*", "../s/*"], "~/x/*": ["../long/*"]}}}""",
    "conf/one.json": '{"references": [{"path": "./two.json"}]}',
    "conf/two.json": '{"compilerOptions": {"paths": {"@ref/*": ["../ref/*"]}}}',
    "conf/other.json": '{"compilerOptions": {"paths": {"~/*": ["../other/*"]}}}',
}


@pytest.mark.parametrize(
    ("options", "specifiers"),
    [
        ("", [*(f"./s/{name}" for name in RELATIVE), *ALIASED]),
        ("tsconfig: './conf/other.json'", ["~/a"]),
    ],
)
def test_an_import_leads_to_the_file_that_playwright_loads(tmp_path, options, specifiers):
    spec = IMPORT + "".join(
        f"import {{ file as f{n} }} from '{each}';\ntest('{each} ' + f{n}, () => {{}});\n"
        for n, each in enumerate(specifiers)
    )
    modules = {name: f"export const file = '{name}';\n" for name in MODULES}
    files = {"a.spec.ts": spec, "playwright.config.ts": config(options)}
    write_files(tmp_path, modules | SETTINGS | files)
    loaded = dict(spec["title"].split() for spec in report_of(tmp_path, "--list")[0])
    resolve = Workspace(tmp_path, RULES).project.modules.specifiers.resolve
    ours = {each: resolve(each, str(tmp_path / "a.spec.ts")) for each in specifiers}
    assert ours == {each: str(tmp_path / name) for each, name in loaded.items()}


@pytest.mark.parametrize(
    ("options", "configure", "hides"),
    [
        ("retries: 2", "", False),
        ("retries: 3", "", True),
        ("retries: [{ count: 1 }, { count: 3, condition: /toBe/ }]", "", True),
        ("retries: [{ count: 2 }, { count: 2, condition: /toBe/ }]", "", False),
        ("", "retries: 3", True),
        ("", "retries: [{ count: 3, condition: /toBe/ }]", True),
        ("retries: 3, failOnFlakyTests: true", "", False),
        ("failOnFlakyTests: true", "retries: 3", False),
    ],
)
def test_retries_are_reported_where_a_fourth_try_turns_the_run_green(
    tmp_path, options, configure, hides
):
    spec = f"""{IMPORT}test.describe.configure({{ {configure} }});
test('t', () => {{ expect(test.info().retry).toBe(3); }});
"""
    write_files(tmp_path, {"a.spec.ts": spec, "playwright.config.ts": config(options)})
    assert bool(Workspace(tmp_path, RULES, select=["CI-002"]).check().findings) == hides
    assert (report_of(tmp_path)[2] == 0) == hides
