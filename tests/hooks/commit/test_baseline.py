"""Which findings count as introduced."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commits import (
    IMPORT,
    LONG_SLEEP,
    PAGE,
    SLEEP,
    SPEC,
    UNASSERTING_PAGE,
    USES_PAGE,
    one_test,
    spec,
    suite,
)

OTHER = "tests/search.spec.ts"
REASONED = "// suitewise-disable-next-line WAIT-001 -- the vendor widget gives no signal"
STEPS = [f"await page.getByLabel('Field {number}').fill('x');" for number in range(8)]


def holding(**bodies):
    return IMPORT + "".join(one_test(title, *lines) for title, lines in bodies.items())


def unasserted(title, *lines):
    return IMPORT + one_test(title, *lines, ending="")


def dropped(name, matcher="toBeVisible"):
    return [f"const {name} = page.getByRole('button');", f"expect({name}).{matcher}();"]


NOTHING_NEW = {
    "lines shift": (spec(SLEEP), spec(*STEPS, SLEEP)),
    "moved to another test": (holding(a=[SLEEP], b=[]), holding(a=[], b=[SLEEP])),
    "test renamed": (holding(a=[SLEEP]), holding(b=[SLEEP])),
    "tests reordered": (holding(a=[SLEEP], b=[LONG_SLEEP]), holding(b=[LONG_SLEEP], a=[SLEEP])),
    "wrapped in a describe": (
        spec(SLEEP),
        f"{IMPORT}test.describe('cart', () => {{\n{one_test('adds', SLEEP)}}});\n",
    ),
    "extracted to a function": (
        spec(SLEEP),
        spec("await settle(page);") + f"async function settle(page) {{ {SLEEP} }}\n",
    ),
    "one of two fixed": (spec(SLEEP, SLEEP), spec(SLEEP)),
    "variable renamed": (spec(*dropped("save")), spec(*dropped("submit"))),
    "variable renamed in one test of two": (
        holding(a=dropped("save"), b=dropped("save")),
        holding(a=dropped("submit"), b=dropped("save")),
    ),
    "variable and test renamed": (holding(a=dropped("save")), holding(b=dropped("submit"))),
    "constant renamed": (
        spec("const PAUSE = 500;", "await page.waitForTimeout(PAUSE);"),
        spec("const DELAY = 500;", "await page.waitForTimeout(DELAY);"),
    ),
    "fixture given another name": (
        spec("expect(page).toHaveURL('/');"),
        spec("expect(page).toHaveURL('/');").replace("page.", "tab.").replace("(page)", "(tab)").replace("{ page }", "{ page: tab }"),
    ),
    "test without assertion renamed": (unasserted("a"), unasserted("b")),
    "test without assertion edited": (unasserted("a"), unasserted("a", STEPS[0])),
    "suppressed with a reason": (spec(), spec(REASONED, SLEEP)),
    "syntax error mended": (spec(SLEEP).replace("'/');", "'/';"), spec(SLEEP)),
}  # fmt: skip
NEW = {
    "added": (spec(), spec(SLEEP), "WAIT-001", 4),
    "copied below": (spec(SLEEP, STEPS[0]), spec(SLEEP, STEPS[0], SLEEP), "WAIT-001", 6),
    "copied above": (spec(STEPS[0], SLEEP), spec(SLEEP, STEPS[0], SLEEP), "WAIT-001", 4),
    "copied to an earlier test": (holding(a=[], b=[SLEEP]), holding(a=[SLEEP], b=[SLEEP]), "WAIT-001", 4),
    "one fixed and another added": (spec(SLEEP), spec(LONG_SLEEP), "WAIT-001", 4),
    "another matcher": (spec(*dropped("save")), spec(*dropped("save", "toBeHidden")), "ASR-004", 5),
    "another string": (
        spec("expect(page).toHaveURL('cart');"), spec("expect(page).toHaveURL('home');"), "ASR-004", 4,
    ),
    "one awaited and another dropped": (
        spec(*dropped("save")),
        spec(*dropped("save"), *dropped("quit")).replace("expect(save", "await expect(save"),
        "ASR-004",
        7,
    ),
    "only assertion deleted": (spec(), unasserted("adds"), "ASR-001", 2),
    "a warning became an error": (
        unasserted("a", "await page.waitForURL('/done');"), unasserted("a"), "ASR-001", 2,
    ),
    "suppression removed": (spec(REASONED, SLEEP), spec(SLEEP), "WAIT-001", 4),
}  # fmt: skip


@pytest.mark.parametrize("case", NOTHING_NEW)
def test_nothing_is_new(tmp_path, case):
    before, after = NOTHING_NEW[case]
    repo = suite(tmp_path, {SPEC: before})
    repo.stage({SPEC: after})
    assert repo.blockers() == []
    assert repo.blockers("--all") or REASONED in after


@pytest.mark.parametrize("case", NEW)
def test_exactly_this_is_new(tmp_path, case):
    before, after, rule, line = NEW[case]
    repo = suite(tmp_path, {SPEC: before})
    repo.stage({SPEC: after})
    assert repo.blockers() == [f"{rule} {SPEC}:{line}"]


def test_a_renamed_file_is_followed(tmp_path):
    repo = suite(tmp_path, {SPEC: spec(*STEPS, SLEEP)})
    repo.git("config", "diff.renames", "false")
    repo.stage({SPEC: None, OTHER: spec(*STEPS, SLEEP, LONG_SLEEP)})
    assert repo.blockers() == [f"WAIT-001 {OTHER}:13"]


def test_code_that_moves_between_files_is_old_but_a_copy_is_new(tmp_path):
    repo = suite(tmp_path, {SPEC: holding(a=[], b=[SLEEP]), OTHER: holding(c=[])})
    repo.stage({SPEC: holding(a=[]), OTHER: holding(c=[], b=[SLEEP])})
    assert repo.blockers() == repo.blockers(OTHER) == []
    repo.stage({SPEC: holding(a=STEPS, b=[SLEEP])})
    assert repo.blockers() == repo.blockers(OTHER) == [f"WAIT-001 {OTHER}:8"]


def test_a_renamed_method_makes_nothing_new(tmp_path):
    files = {"pages/cart.ts": PAGE, SPEC: USES_PAGE}
    repo = suite(tmp_path, files)
    repo.stage({name: text.replace("open()", "visit()") for name, text in files.items()})
    assert repo.blockers() == []
    assert repo.blockers("--all") == [f"WAIT-102 {SPEC}:5"]


def test_a_page_object_can_introduce_a_finding_in_an_untouched_spec(tmp_path):
    repo = suite(tmp_path, {"pages/cart.ts": PAGE, SPEC: USES_PAGE})
    repo.write({"pages/cart.ts": UNASSERTING_PAGE})
    assert repo.blockers(SPEC) == [f"WAIT-102 {SPEC}:5"]
    repo.git("add", "--all")
    for args in ([], ["pages/cart.ts"], ["--all"]):
        assert repo.blockers(*args) == [f"ASR-001 {SPEC}:3"]


def test_a_regex_with_an_apostrophe_hides_no_edit_to_a_page_object(tmp_path):
    waiting = UNASSERTING_PAGE.replace("reload()", "getByText(/You're in/).waitFor()")
    repo = suite(tmp_path, {"pages/cart.ts": waiting, SPEC: USES_PAGE})
    repo.stage({"pages/cart.ts": waiting.replace("waitFor", "click")})
    assert repo.blockers() == [f"ASR-001 {SPEC}:3"]


def test_deleting_the_playwright_config_introduces_a_finding(tmp_path):
    repo = suite(tmp_path, {SPEC: spec(SLEEP), "suitewise.config.json": '{"preset": "qaiq"}'})
    repo.stage({"playwright.config.ts": None})
    assert [shown.split()[0] for shown in repo.blockers()] == ["CI-005"]


@pytest.mark.parametrize(
    "before", ['{"rules": {"WAIT-001": "off"}}', '{"rules": {"WAIT-001": "info"}}', '{"exclude": ["tests"]}', "{"]
)  # fmt: skip
def test_a_config_change_makes_no_old_code_block(tmp_path, before):
    repo = suite(tmp_path, {SPEC: spec(SLEEP), "suitewise.config.json": before})
    repo.stage({SPEC: spec(SLEEP, LONG_SLEEP), "suitewise.config.json": "{}"})
    assert repo.blockers() == [f"WAIT-001 {SPEC}:5"]


@pytest.mark.parametrize(
    "config",
    [
        {"exclude": ["legacy"]},
        {"overrides": [{"files": ["legacy/**"], "rules": {"WAIT-001": "off"}}]},
        {"overrides": [{"files": ["legacy/**"], "rules": {"WAIT-001": "warning"}}]},
    ],
)
def test_leaving_a_lenient_folder_makes_nothing_new(tmp_path, config):
    old = "legacy/cart.spec.ts"
    repo = suite(tmp_path, {old: spec(*STEPS, SLEEP), "suitewise.config.json": json.dumps(config)})
    repo.stage({old: None, SPEC: spec(*STEPS, SLEEP, LONG_SLEEP)})
    assert repo.blockers() == [f"WAIT-001 {SPEC}:13"]


FLAWED = (
    IMPORT
    + "let shared;\n"
    + one_test("a", SLEEP, "shared = 1;", "page.locator('.row').nth(2).click({ force: true });")
    + one_test("b", "expect(page.getByText('Done')).toBeVisible();", "expect(shared).toBe(shared);")
    + one_test("c", "await page.$('input');", "await page.pause();", SLEEP, ending="")
)


@pytest.fixture(scope="module")
def flawed(tmp_path_factory):
    files = {SPEC: FLAWED, "suitewise.config.json": '{"failOn": "info"}'}
    return suite(tmp_path_factory.mktemp("flawed"), files)


@st.composite
def reformatted(draw):
    gap = st.sampled_from(["", "", " ", "\n", "\n\t\t", " /* note */ "])
    text = "".join(char + draw(gap) if char in "({,;" else char for char in FLAWED)
    for old, new in (("'", '"'), (";\n", "\n"), (".click", "\n.click"), ("true", "true,"), ("\n", "\r\n")):  # fmt: skip
        if draw(st.booleans()):
            text = text.replace(old, new)
    return (text + "\n").encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))


@settings(max_examples=25)
@given(reformatted())
def test_reformatting_makes_nothing_new(flawed, data):
    flawed.stage({SPEC: data})
    outcome = flawed.run("hook")
    assert (outcome.code, outcome.shown) == (0, [])
    assert len(flawed.blockers("--all")) >= 10
