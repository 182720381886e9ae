import pytest

from scripts.precision.mends import MOST_FILES, MOST_LINES, mends_in
from scripts.precision.replay import main
from scripts.precision.running import CannotMeasure
from scripts.precision.suites import Suite
from tests.support.project import REPOSITORY, git, init_repository, write_files
from tests.support.tools import require_node_modules

SPEC = "e2e/cart.spec.ts"
CONFIG = "e2e/playwright.config.ts"
SLEEP = "await page.waitForTimeout(500);"
WAIT = "await expect(page.getByRole('status')).toBeVisible();"
CLICK = "await page.locator('div > ul > li.item').click();"
SAVE = "await page.getByRole('button', { name: 'Save' }).click();"


def spec(*lines):
    body = "".join(f"  {line}\n" for line in lines)
    head = "import { expect, test } from '@playwright/test';\n"
    return f"{head}test('buys', async ({{ page }}) => {{\n{body}}});\n"


def commit(root, subject, files):
    git(write_files(root, files), "add", "-A")
    git(root, "commit", "--quiet", "-m", subject)


@pytest.fixture
def shop(tmp_path):
    root = init_repository(tmp_path / "shop").resolve()
    files = {
        SPEC: spec(CLICK, SLEEP),
        CONFIG: "import '@playwright/test';\nexport default { retries: 0 };\n",
        "src/cart.test.ts": "it('adds', () => {});\n",
    }
    commit(root, "Add a test", files)
    return root


def replayed(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    lines = capsys.readouterr().out.splitlines()
    return [line.strip() for line in lines if line.startswith(" ")], lines[-2:]


@pytest.mark.parametrize(
    ("subject", "files", "is_a_mend"),
    [
        ("Deflake the cart", {SPEC: spec(CLICK, WAIT)}, True),
        ("Fix a race in the cart's test", {SPEC: spec(CLICK, WAIT)}, True),
        ("Fix a race in the cart", {SPEC: spec(CLICK, WAIT)}, False),
        ("Tidy up\n\nIt was flaky.", {SPEC: spec(CLICK, WAIT)}, False),
        ("Revert the flaky wait", {SPEC: spec(CLICK, WAIT)}, False),
        ("Fix a flake", {SPEC: spec("test.fixme();", CLICK, WAIT)}, False),
        ("Fix a flake", {SPEC: spec("// Slow", CLICK, f"  {SLEEP}")}, False),
        ("Fix a flake", {CONFIG: "import '@playwright/test';\nexport default {};\n"}, False),
        ("Fix a flake", {"src/cart.test.ts": "it('adds', async () => {});\n"}, False),
        ("Fix a flake", {SPEC: spec(CLICK, *[WAIT] * MOST_LINES)}, False),
        ("Fix a flake", {SPEC: spec(CLICK), **{f"{n}.md": "" for n in range(MOST_FILES)}}, False),
    ],
)
def test_which_commits_are_mends(shop, subject, files, is_a_mend):
    commit(shop, subject, files)
    assert len(mends_in(Suite(shop))) == is_a_mend


def test_a_mend_counts_once_and_only_in_its_folder(shop):
    commit(shop, "Fix a flake", {SPEC: spec(CLICK, WAIT)})
    commit(shop, "Go back", {SPEC: spec(CLICK, SLEEP)})
    commit(shop, "Fix the flake again", {SPEC: spec(CLICK, WAIT)})
    assert [mend.commit.subject for mend in mends_in(Suite(shop, "e2e"))] == ["Fix a flake"]
    assert not mends_in(Suite(shop, "src"))


@pytest.fixture
def history(shop):
    commit(shop, "Fix a flaky sleep", {SPEC: spec(CLICK, WAIT)})
    commit(shop, "Fix a flake beside a selector", {SPEC: spec(WAIT, CLICK, WAIT)})
    commit(shop, "Sleep", {SPEC: spec(SLEEP, WAIT, WAIT, WAIT, SAVE)})
    commit(shop, "Fix a flake far from it", {SPEC: spec(SLEEP, WAIT, WAIT, WAIT, SAVE, WAIT)})
    commit(shop, "Reload", {SPEC: spec(SAVE, "await page.reload();", WAIT)})
    commit(shop, "Fix a flaky reload", {SPEC: spec(SAVE, WAIT, "await page.reload();", WAIT)})
    return shop


def test_only_a_finding_about_a_race_near_the_change_counts(history, capsys):
    write_files(history, {SPEC: "not committed"})
    assert replayed(capsys, history) == (
        ["suitewise: WAIT-001", "suitewise: WAIT-109"],
        ["## In all: 4 commits", "suitewise: 2 of 4 at the spot (WAIT-001 1, WAIT-109 1)"],
    )
    assert git(history, "status", "--short").stdout == f" M {SPEC}\n"


def test_the_plugin_is_held_to_the_same_spot(history, capsys):
    modules = require_node_modules(REPOSITORY / "tests" / "benchmarks")
    _, summary = replayed(capsys, history, "--plugin", modules)
    assert summary[-1] == "eslint-plugin-playwright: 1 of 4 at the spot (no-wait-for-timeout 1)"


def test_a_checkout_without_its_history_is_an_error(history, tmp_path):
    git(tmp_path, "clone", "--quiet", "--depth=1", history.as_uri(), "shallow")
    with pytest.raises(CannotMeasure, match="shallow"):
        mends_in(Suite((tmp_path / "shallow").resolve()))
    with pytest.raises(CannotMeasure, match="not the top"):
        mends_in(Suite(history / "e2e"))
