import pytest

from suitewise.fixing import apply_edits
from suitewise.source import Source
from tests.support.checks import IMPORT, assert_marked, report_for

CONFIG = "playwright.config.ts"
HEAD = "import { defineConfig, devices } from '@playwright/test';\nimport { other } from 'a-package';\n"
SPEC = IMPORT + "test('a', async ({ page }) => {"


def config(options):
    return f"{HEAD}export default defineConfig({{{options}}});"


@pytest.mark.parametrize(
    ("rule", "fires", "options"),
    [
        ("CI-001", True, ""),
        ("CI-001", True, "use: { trace: 'off', screenshot: { mode: 'off' }, video: 'on' }"),
        ("CI-001", True, "projects: [{ use: { ...devices['Pixel 5'] } }]"),
        ("CI-001", True, "retries: 0, use: { trace: 'on-first-retry' }"),
        ("CI-001", True, "use: { trace: process.env.CI ? 'off' : 'on' }"),
        ("CI-001", True, "retries: 0, use: { trace: { mode: 'on-all-retries' } }"),
        ("CI-001", False, "use: { trace: 'on-first-retry' }"),
        ("CI-001", False, "retries: 0, use: { trace: 'retain-on-failure-and-retries' }"),
        ("CI-001", False, "use: { trace: { mode: process.env.TRACE } }"),
        ("CI-001", False, "retries: process.env.CI ? 2 : 0, use: { trace: 'on-first-retry' }"),
        ("CI-001", False, "use: { trace: { mode: 'retain-on-failure' } }"),
        ("CI-001", False, "projects: [{ use: { screenshot: 'only-on-failure' } }]"),
        ("CI-001", False, "use: { trace: process.env.TRACE }"),
        ("CI-001", False, "use: { ...other }"),
        ("CI-001", False, "projects: other()"),
        ("CI-002", True, "retries: 3"),
        ("CI-002", True, "projects: [{ retries: process.env.CI ? 0 : 4 }]"),
        ("CI-002", True, "retries: other.retries ?? 5"),
        ("CI-002", False, "retries: 2, metadata: { retries: 9 }"),
        ("CI-002", False, "retries: Number(process.env.RETRIES)"),
        ("CI-003", True, ""),
        ("CI-003", True, "fullyParallel: true, workers: 1"),
        ("CI-003", True, "workers: process.env.CI ? 1 : undefined"),
        ("CI-003", False, "workers: process.env.CI ? 4 : 1"),
        ("CI-003", False, "workers: process.env.CI ? undefined : 1"),
        ("CI-003", False, "workers: process.env.DEBUG ? 1 : undefined"),
        ("CI-003", False, "workers: other.workers || 1"),
        ("CI-003", False, "workers: 1, ...other"),
        ("CI-003", False, "projects: [{ fullyParallel: true }]"),
        ("CI-101", True, ""),
        ("CI-101", True, "forbidOnly: false"),
        ("CI-101", True, "forbidOnly: process.env.CI ? false : true"),
        ("CI-101", False, "forbidOnly: !!process.env.CI"),
        ("CI-101", False, "forbidOnly: Boolean(process.env.CI)"),
        ("CI-101", False, "...(process.env.CI && { forbidOnly: true })"),
        ("CI-101", False, "...other"),
    ],
)
def test_options(tmp_path, rule, fires, options):
    assert_marked(tmp_path, {CONFIG: config(options) + f" // want {rule}" * fires}, rule)


ALL = ("CI-001", "CI-002", "CI-003", "CI-005", "CI-101")
SOUND = "fullyParallel: true, forbidOnly: true, use: { trace: 'on' }"


@pytest.mark.parametrize(
    "text", [f"{HEAD}export default other();", f"{HEAD}export default defineConfig(other);"]
)
def test_a_config_that_cannot_be_read_gets_no_finding(tmp_path, text):
    assert_marked(tmp_path, {CONFIG: text}, *ALL)


def test_a_value_from_a_plain_module_is_reported_here_and_pointed_at(tmp_path):
    files = {
        "defaults.ts": f"export const defaults = {{ {SOUND}, retries: 4 }};",
        CONFIG: "import { defaults } from './defaults';\n"
        + config("...defaults")
        + " // want CI-002",
    }
    (finding,) = assert_marked(tmp_path, files, *ALL).findings
    assert finding.related[0].path.endswith("defaults.ts")


def test_a_base_config_reports_its_own_values_and_not_its_gaps(tmp_path):
    files = {
        "playwright.base.config.ts": config("retries: 4") + " // want CI-002",
        CONFIG: "import base from './playwright.base.config';\n" + config(f"...base, {SOUND}"),
    }
    assert_marked(tmp_path, files, *ALL)


def test_a_config_for_local_use_is_not_held_to_ci(tmp_path):
    assert_marked(
        tmp_path, {"playwright-local.config.js": config("workers: 1")}, "CI-003", "CI-101"
    )


@pytest.mark.parametrize(
    "name", ["package.json", ".github/workflows/e2e.yml", ".circleci/config.yml"]
)
def test_the_flag_counts_for_forbid_only(tmp_path, name):
    files = {
        "package.json": "{}",
        f"e2e/{CONFIG}": config(""),
        name: '{"run": "playwright test --forbid-only"}',
    }
    assert_marked(tmp_path, files, "CI-101")


@pytest.mark.parametrize(
    ("rule", "fires", "line"),
    [
        ("CI-001", False, "run: npx playwright test --trace retain-on-failure"),
        ("CI-001", True, "run: npx playwright test --trace=off"),
        ("CI-001", True, "run: node --trace-warnings build.js"),
        ("CI-003", False, "run: npx playwright test --workers=4"),
        ("CI-003", True, "run: npx playwright test --workers 1"),
        ("CI-003", False, "run: npx playwright@1 test -j 4"),
        ("CI-003", True, "run: npx playwright test -j 1"),
        ("CI-003", False, "run: |\n          npx playwright test \\\n            --workers=4"),
        ("CI-003", True, "run: npx playwright test && jest --workers 4"),
        ("CI-003", True, "run: gunicorn --workers 4 shop"),
        ("CI-101", True, "# run: npx playwright test --forbid-only"),
    ],
)
def test_a_flag_in_the_pipeline_stands_for_its_option(tmp_path, rule, fires, line):
    files = {CONFIG: config("") + f" // want {rule}" * fires, ".github/workflows/e2e.yml": line}
    assert_marked(tmp_path, files, rule)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", " § "),
        (" retries: 1 ", " §, retries: 1 "),
        ("\n\t// Why.\n\tretries: 1,\n", "\n\t§,\n\t// Why.\n\tretries: 1,\n"),
        (" forbidOnly: false ", " § "),
    ],
)
def test_forbid_only_is_offered(tmp_path, before, after):
    (finding,) = report_for(tmp_path, {CONFIG: config(before)}, "CI-101").findings
    result = apply_edits(Source(config(before).encode()), finding.fix.edits)
    assert (result.decode(), finding.fix.safe) == (
        config(after.replace("§", "forbidOnly: !!process.env.CI")),
        False,
    )


def test_a_missing_config_is_reported_once_a_package(tmp_path):
    files = {
        "bare/package.json": "{}",
        "bare/a.spec.ts": SPEC + " // want CI-005\n});",
        "bare/b.spec.ts": SPEC + "});",
        "named/package.json": "{}",
        "named/playwright-ci.config.js": config(""),
        "named/tests/a.spec.ts": SPEC + "});",
        "apart/package.json": "{}",
        f"apart/config/{CONFIG}": config("testDir: '../tests'"),
        "apart/tests/a.spec.ts": SPEC + "});",
    }
    assert_marked(tmp_path, files, "CI-005")
