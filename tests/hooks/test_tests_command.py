import os
import sys

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import git, init_repository, write_files
from tests.support.reports import FORBIDDEN_KEYS, HOSTILE, assert_inert, keys_in

IMPORT = "import { expect, test, type Page } from '@playwright/test';\n"
NTH = "await page.getByRole('row').nth(3).click();"
SEEN = "await expect(page.getByRole('main')).toBeVisible();"


def sleep(milliseconds):
    return f"await page.waitForTimeout({milliseconds});"


def run(suite, *args):
    return suitewise("tests", *args, cwd=suite)


def titles(suite, *args):
    return [test["title"] for test in run(suite, "--json", *args).json["tests"]]


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("suitewise_hooks.commands.tests.is_terminal", lambda _: True)


@pytest.fixture
def suite(tmp_path):
    helper = f"{IMPORT}export async function settle(page: Page) {{\n{sleep(500)}\n}}"
    user = "import { settle } from './settle';\n"
    files = {
        "a.spec.ts": spec(title="clean @smoke"),
        "b.spec.ts": spec(*[NTH] * 9, title="warned"),
        "c.spec.ts": user + spec(*["await settle(page);"] * 3, title="inherits"),
        "d.spec.ts": spec(sleep(100), sleep(100), title="two errors"),
        "e.spec.ts": spec(*[sleep(9000)] * 3, title="off").replace("test(", "test.skip("),
    }
    return write_files(tmp_path, {"playwright.config.ts": CONFIG, "settle.ts": helper, **files})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_question_spells_out_the_undecodable_bytes_of_a_file_name(suite):
    name = os.fsdecode(b"caf\xe9.spec.ts")
    write_files(suite, {name: spec(sleep(100))})
    assert r"in caf\xe9.spec.ts." in run(suite, name, "--json").json["openQuestions"][0]


def test_a_row_holds_what_the_test_inherits_even_from_outside_the_path(suite):
    document = run(suite, "c.spec.ts", "--json").json
    assert document["tests"] == [
        {
            "path": "c.spec.ts",
            "line": 4,
            "title": "inherits",
            "tags": [],
            "skipped": False,
            "sleepMs": 1500,
            "findings": [
                {"ruleId": "WAIT-001", "severity": "error", "path": "settle.ts", "line": 3}
            ],
            "runs": None,
        }
    ]
    assert document["notMeasured"] and document["openQuestions"]
    assert not FORBIDDEN_KEYS & set(keys_in(document))


def test_orders(suite):
    assert titles(suite) == ["two errors", "inherits", "warned", "clean @smoke", "off"]
    assert titles(suite, "--sort", "sleep")[:3] == ["inherits", "two errors", "clean @smoke"]
    assert titles(suite, "--sort", "path")[:2] == ["clean @smoke", "warned"]
    assert titles(suite, "--ignore", "WAIT")[0] == "warned"


def test_a_test_that_flaked_comes_before_all_findings(suite, terminal):
    case = '<testcase name="clean @smoke" classname="a.spec.ts" time="%d">%s</testcase>'
    for number, result in enumerate(("", '<failure message="boom" type="FAILURE"/>')):
        report = f'<testsuites><testsuite name="a.spec.ts" hostname="chromium" timestamp="2026-01-0{number + 1}T00:00:00.000Z">{case % (number, result)}</testsuite></testsuites>'
        write_files(suite, {"junit.xml": report})
        assert suitewise("runs", "junit.xml", cwd=suite).code == 0
    first, second, *_ = run(suite, "--json").json["tests"]
    assert (first["tags"], first["runs"]["attempts"], first["runs"]["flakes"]) == (["@smoke"], 2, 1)
    assert second["runs"] is None
    assert "1 of 2" in run(suite).out


def test_the_table(suite, terminal):
    write_files(suite, {"f.spec.ts": spec(title=HOSTILE.replace("'", "").replace("\n", ""))})
    out = run(suite).out
    assert "Skipped: 1. Reaching an error: 2. Sleeping: 2, for 1.7s in all." in out
    assert "1 0 1.5s inherits c.spec.ts:4 WAIT-001" in " ".join(out.split())
    assert_inert(out)


def test_a_pipe_gets_arguments_that_neither_a_shell_nor_a_regex_misreads(suite):
    write_files(suite, {"(app)/[id] $x+.spec.ts": spec(), "-é.spec.ts": spec()})
    lines = run(suite, "--sort", "path").out.splitlines()
    assert lines[:3] == [".app./.id...x..spec.ts:3", ".é.spec.ts:3", "a.spec.ts:3"]
    assert run(suite / "(app)", "../a.spec.ts").out == "a.spec.ts:3\n"


def test_a_test_that_playwright_places_elsewhere_is_named_by_its_spec(tmp_path):
    files = {
        "wrap.ts": f"{IMPORT}export function check(title, body) {{ test(title, body); }}",
        "a.spec.ts": f"{IMPORT}import {{ check }} from './wrap';\ncheck('t', async ({{ page }}) => {{ {SEEN} }});",
        "shared.ts": f"{IMPORT}export function shared() {{ test('s', async ({{ page }}) => {{ {SEEN} }}); }}",
        "b.spec.ts": "import { shared } from './shared';\nshared();",
    }
    write_files(tmp_path, {"playwright.config.ts": CONFIG, **files})
    assert run(tmp_path).out.splitlines() == ["a.spec.ts", "b.spec.ts"]


def test_bad_input(suite):
    assert run(suite, "settle.ts").failure == "settle.ts: no Playwright test was found"
    assert "needs git" in run(suite, "--since", "main").failure


CART = f"""{IMPORT}import {{ setUp }} from './env';
setUp('a');
export class Cart {{
  constructor(private page: Page) {{
    this.total = page.getByText('Total');
    this.idle = page.getByText('Idle');
  }}
  async add() {{ await this.page.getByText('Add it').click(); }}
  async pay() {{ await this.page.getByText('Pay').click(); }}
}}
"""
CART_SPEC = f"""{IMPORT}import {{ Cart }} from './cart';
import {{ LABEL }} from '../src/labels';
test('adds', async ({{ page }}) => {{ await new Cart(page).add(); {SEEN} }});
test.describe('d', () => {{
  test.beforeEach(async ({{ page }}) => {{ await page.goto('/hook'); }});
  test('sums', async ({{ page }}) => {{ await expect(new Cart(page).total).toHaveText(LABEL); }});
}});
test('pays', async ({{ page }}) => {{ await globalThis.make(page).cart.pay(); await mystery.pay(); }});
"""
OTHER_SPEC = "import users from './users.json';\n" + spec("use(users);", title="other")
CART_TESTS = ["adds", "d > sums", "pays"]


@pytest.fixture
def repository(tmp_path):
    files = {
        "e2e/cart.ts": CART,
        "e2e/env.ts": "export function setUp(name) { process.env.A = name; }",
        "e2e/cart.spec.ts": CART_SPEC,
        "e2e/other.spec.ts": OTHER_SPEC,
        "e2e/users.json": "[1]",
        "e2e/other.spec.ts-snapshots/home.png": "pixels",
        "src/labels.ts": "export const LABEL = 'Sum';\nexport const REST = 'Rest';",
    }
    init_repository(write_files(tmp_path, {"playwright.config.ts": CONFIG, **files}))
    git(tmp_path, "add", "-A")
    git(tmp_path, "commit", "-qm", "start")
    return tmp_path


@pytest.mark.parametrize(
    ("path", "old", "new", "touched"),
    [
        ("e2e/cart.ts", "'Add it'", "'Add  it'", ["adds"]),
        ("e2e/cart.ts", "'Add it').click()", "'Add it').click", ["adds"]),
        ("e2e/cart.ts", "'Total'", "'Sum'", ["d > sums"]),
        ("e2e/cart.ts", "'Pay'", "'Buy'", ["pays"]),
        ("e2e/cart.ts", "setUp('a')", "setUp('b')", CART_TESTS),
        ("e2e/cart.ts", "'Idle'", "'Busy'", []),
        ("e2e/cart.ts", "  async add", "  async fresh() {}\n  async add", []),
        ("e2e/cart.ts", "{ await this", "{\n // why\n await   this", []),
        ("e2e/cart.ts", "'", '"', []),
        ("e2e/cart.ts", "\n", "\r\n", []),
        ("e2e/env.ts", "env.A", "env.B", CART_TESTS),
        ("e2e/cart.spec.ts", "/hook", "/else", ["d > sums"]),
        ("e2e/cart.spec.ts", "  test.beforeEach", "// test.beforeEach", ["d > sums"]),
        ("e2e/cart.spec.ts", "test('adds'", "test('new', () => {});\ntest('adds'", ["new"]),
        ("e2e/cart.spec.ts", "test('adds'", "// test('adds'", []),
        ("e2e/cart.spec.ts", "  test.beforeEach", "  list.push(1);test.beforeEach", CART_TESTS),
        ("e2e/other.spec.ts", "users.json", "admins.json", ["other"]),
        ("e2e/users.json", "1", "2", ["other"]),
        ("e2e/users.json", "1", "1", []),
        ("e2e/other.spec.ts-snapshots/home.png", "pixels", "new", ["other"]),
        ("src/labels.ts", "'Sum'", "'Total'", ["d > sums"]),
        ("src/labels.ts", "'Rest'", "'More'", []),
        ("playwright.config.ts", "'on'", "'off'", [*CART_TESTS, "other"]),
        ("playwright.config.ts", "  use:", "  // why\n  use:", []),
    ],
)
def test_since_lists_the_tests_that_a_change_touches(repository, path, old, new, touched):
    text = (repository / path).read_text()
    assert old in text
    write_files(repository, {path: text.replace(old, new)})
    assert titles(repository, "--since", "main", "--sort", "path") == touched


def test_since_counts_from_the_merge_base_and_takes_in_untracked_specs(repository):
    git(repository, "branch", "work")
    write_files(repository, {"e2e/users.json": "[2]"})
    git(repository, "commit", "-qam", "on main")
    git(repository, "checkout", "-q", "work")
    outcome = run(repository, "--since", "main")
    assert (outcome.out, outcome.err) == (
        "",
        "0 of 4 tests touched since the merge base with main.\n",
    )
    write_files(repository, {"e2e/new.spec.ts": spec()})
    assert run(repository / "e2e", "--since", "main").out == "new.spec.ts:3\n"
    assert "nowhere" in run(repository, "--since", "nowhere").failure


def test_since_lists_the_users_of_a_deleted_helper(repository):
    os.unlink(repository / "e2e/cart.ts")
    assert {"adds", "d > sums"} <= set(titles(repository, "--since", "main"))
