"""What options do. Those that the ESLint plugin has too are in tests/hooks/migrating."""

import json
import subprocess
import sys

import pytest

from tests.support.checks import IMPORT, assert_marked, report_for
from tests.support.command_line import CONFIG, spec
from tests.support.commits import SPEC, suite


def config(id, options):
    return {"suitewise.config.json": json.dumps({"rules": {id: options}})}


@pytest.mark.parametrize(
    ("id", "options", "lines"),
    [
        (
            "LOC-001",
            {"allow": [".CodeMirror*", "#a[b='c']"]},
            [
                "page.locator('.CodeMirror > .line');",
                "page.locator(`.CodeMirror-${process.env.A}`);",
                "page.locator('#a[b=\"c\"]');",
                "page.locator('xCodeMirror .a'); // want",
                "page.locator('.a .CodeMirror'); // want",
            ],
        ),
        (
            "LOC-003",
            {"maxLength": 3},
            ["page.getByText('abc');", "page.getByText('abcd'); // want"],
        ),
        (
            "CI-002",
            {"max": 0},
            ["test.describe.configure({ retries: 1 }); // want"],
        ),
        (
            "POL-105",
            {"maxMs": 10_000, "maxTestMs": 60_000},
            [
                "const LIMITS = { long: 20 * 1000 }, patient = { timeout: LIMITS.long };",
                "test.setTimeout(60_000);",
                "test.setTimeout(process.env.CI ? 90_000 : 30_000); // want",
                "page.setDefaultTimeout(0); // want",
                "await page.goto('/', { timeout: 10_000 });",
                "await page.goto('/', { timeout: LIMITS.long }); // want",
                "await expect(page).toHaveURL('/', patient); // want",
                "await expect.poll(() => 1, { ...patient }).toBe(1); // want",
                "await page.goto('/', { timeout: Number(process.env.WAIT) });",
                "await page.request.post('/', { data: { timeout: 99_999 } });",
                "await page.evaluate((given) => given, { timeout: 99_999 });",
                "expect({}).toEqual({ timeout: 99_999 });",
            ],
        ),
        ("POL-105", {"maxMs": None}, ["await page.goto('/', { timeout: 99_999 });"]),
    ],
)
def test_in_a_test(tmp_path, id, options, lines):
    code = spec(*(line.replace("// want", f"// want {id}") for line in lines))
    assert_marked(tmp_path, {**config(id, options), SPEC: code}, id)


def test_tags_are_followed_through_constants_and_describes(tmp_path):
    code = f"""{IMPORT}import {{ TEAM, SMOKE }} from './tags';
test('a', {{ tag: TEAM }}, async () => {{}});
test('b', {{ tag: [SMOKE] }}, async () => {{}}); // want POL-101
test(`c ${{TEAM[0]}} @smoke`, async () => {{}}); // want POL-101
test(`d @team-${{process.env.TEAM}}`, async () => {{}});
test('e', {{ tag: [SMOKE, process.env.TEAM] }}, async () => {{}});
test.describe('f @team-cart', () => {{ test('g', async () => {{}}); }});
""".replace("TEAM[0]", "SMOKE")
    tags = "export const TEAM = ['@team-pay'], SMOKE = '@smoke';"
    files = {**config("POL-101", {"oneOf": ["@team-*"]}), SPEC: code, "tests/tags.ts": tags}
    assert_marked(tmp_path, files, "POL-101")


def test_to_pass_may_get_its_limit_from_the_playwright_config(tmp_path):
    files = {SPEC: spec("await expect(async () => {}).toPass();")}
    files["playwright.config.ts"] = CONFIG.replace(
        "use:", "expect: { toPass: { timeout: 9 } }, use:"
    )
    assert_marked(tmp_path, files, "POL-108")


def test_a_policy_is_off_until_it_is_named_and_an_override_can_change_one_option(tmp_path):
    long = spec("await page.goto('/', { timeout: 40_000 });", "test.setTimeout(500_000);")
    files = {SPEC: long, "slow/a.spec.ts": long, "playwright.config.ts": CONFIG}
    assert report_for(tmp_path, files).findings == []
    override = {"files": ["slow"], "rules": {"POL-105": {"maxMs": 40_000}}}
    given = {"rules": {"POL-105": {"maxTestMs": None}}, "overrides": [override]}
    (found,) = report_for(tmp_path, {"suitewise.config.json": json.dumps(given)}).findings
    assert (found.path, found.range.line, found.severity) == (str(tmp_path / SPEC), 4, "warning")


@pytest.mark.parametrize(
    ("entry", "severities"),
    [
        ({"allow": ["#x"]}, ["info", "warning"]),
        ({"severity": "warning"}, ["warning", "warning"]),
        ({"severity": "error", "allow": []}, ["error", "error"]),
    ],
)
def test_only_a_severity_in_the_config_lifts_a_rules_lesser_forms(tmp_path, entry, severities):
    code = spec("await page.locator('.a').click();", "await page.locator('.a > b').click();")
    report = report_for(tmp_path, {**config("LOC-001", entry), SPEC: code}, "LOC-001")
    assert [each.severity for each in report.findings] == severities


def test_the_hook_imports_only_the_policies_that_are_on_and_no_pydantic(tmp_path):
    given = {"rules": {"POL-114": {"max": 9}}, "exclude": ["e2e/generated/**", "*.visual.ts"]}
    repo = suite(tmp_path, {"suitewise.config.json": json.dumps(given)})
    repo.stage({SPEC: spec()})
    program = "import sys; from suitewise_hooks.main import run; run(['hook']); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, text=True
    ).split()
    unused = ("suitewise_rules.policy.", "suitewise.custom", "pydantic.", "pathspec")
    assert [name for name in loaded if name.startswith(unused)] == [
        "suitewise_rules.policy.many_assertions"
    ]


def test_a_helper_that_declares_tests_or_hooks_is_no_set_up(tmp_path):
    shared = f"""{IMPORT}export function signInFirst() {{ test.beforeEach(async () => {{}}); }}
export function pagingTests() {{ signInFirst(); }}
export function seed() {{ again(); }}
function again() {{ seed(); }}"""
    code = f"""{IMPORT}import {{ signInFirst, pagingTests, seed }} from './shared';
signInFirst();
pagingTests();
seed(); // want POL-121
declare const lost: any;
lost.describe('b', () => {{}});
test('a', async () => {{}});"""
    assert_marked(tmp_path, {"a.spec.ts": code, "shared.ts": shared}, "POL-121")
