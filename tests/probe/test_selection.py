import pytest

from suitewise import SuitewiseError, Workspace
from suitewise_probe.selection import changed_since, named_tests, riskiest_first, serial_chain
from suitewise_probe.suite_files import SuiteFiles
from tests.support.checks import IMPORT
from tests.support.command_line import spec, suitewise
from tests.support.project import git, init_repository, write_files

FILES = {
    "playwright.config.ts": "export default {};",
    "pages/cart.ts": "export async function open(page) {\n  await page.goto('/cart');\n}\n",
    "tests/a.spec.ts": f"""{IMPORT}import {{ open }} from '../pages/cart';
test('opens', async ({{ page }}) => {{
  await open(page);
}});
test.describe.serial('group', () => {{
  test('first', () => {{}});
  test('second', () => {{}});
}});
""",
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    return SuiteFiles(Workspace(tmp_path, []))


def titles(tests):
    return " ".join(test.title for test in tests)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (".", "opens first second"),
        ("tests/a.spec.ts:4", "opens"),
        ("tests/a.spec.ts:8:3", "second"),
        ("tests/a.spec.ts:6", "first second"),
        ("pages", "opens"),
        ("pages/cart.ts:2", "opens"),
    ],
)
def test_a_name_stands_for_its_tests(files, name, wanted):
    assert titles(named_tests(files, [name])) == wanted


def test_a_line_with_no_test_is_refused(files):
    with pytest.raises(SuitewiseError, match="no Playwright test is there"):
        named_tests(files, ["tests/a.spec.ts:1"])


def test_since_follows_a_change_through_a_helper(files, tmp_path):
    git(init_repository(tmp_path), "add", "-A")
    git(tmp_path, "commit", "-m", "Start")
    write_files(tmp_path, {"pages/cart.ts": FILES["pages/cart.ts"].replace("/cart", "/bag")})
    assert titles(changed_since("HEAD", files, named_tests(files, ["."]))) == "opens"


def test_the_test_with_an_error_is_the_riskiest(files, tmp_path):
    sleeper = spec("await page.waitForTimeout(500);", title="sleeps")
    reader = spec(*["await page.title();"] * 5, title="reads")
    write_files(tmp_path, {"tests/y.spec.ts": reader, "tests/z.spec.ts": sleeper})
    tests = named_tests(files, ["tests/y.spec.ts", "tests/z.spec.ts"])
    assert titles(riskiest_first(files, tests)) == "sleeps reads"


def test_a_serial_test_needs_those_before_it(files):
    chains = [titles(serial_chain(test)) for test in named_tests(files, ["."])]
    assert chains == ["", "first", "first second"]


@pytest.mark.parametrize("name", ["playwright.prod.config.ts", "playwright.config.prod.ts"])
def test_a_config_under_another_name_is_never_chosen_unasked(files, tmp_path, name):
    (tmp_path / "playwright.config.ts").rename(tmp_path / name)
    assert "name its config" in suitewise("probe", cwd=tmp_path).failure


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--only fast", "is not a list of slow, skip and sleeps"),
        ("--only slow --fix", "--fix replaces sleeps"),
        ("gone.spec.ts:3", "gone.spec.ts: no such file"),
        ("-- --ui", "cannot run Playwright with --ui"),
        ("-- -c gone.ts", "no Playwright config is there"),
        ("-- tests", "name the tests before `--`"),
    ],
)
def test_a_bad_command_line_gets_one_line(files, tmp_path, arguments, cause):
    assert cause in suitewise("probe", *arguments.split(), cwd=tmp_path).failure
