import re

import pytest

from tests.support.audit import CHECK, CLICK, case, config, cucumber, spec
from tests.support.command_line import suitewise
from tests.support.project import write_files

FLAWED = spec(
    f"test.beforeEach(async ({{ page }}) => {{ {CLICK} }});\n",
    case(
        "orders @mobile",
        "await page.goto('https://staging.shop.test/');",
        "await page.getByLabel('Password').fill('Tr0ub4dor3');",
        "await page.getByRole('button', { name: 'Sign in' }).click();",
        *[CHECK] * 4,
        *[CLICK, CHECK] * 3,
        "expect(await page.getByRole('main').isVisible()).toBe(true);",
    ),
)


def preflight(folder, files, *paths):
    write_files(folder, {"package.json": "{}", **files})
    outcome = suitewise("preflight", "--json", *paths, cwd=folder)
    assert outcome.code == 0, outcome.err
    return outcome.json


def lines(document):
    return [[each["line"] for each in point["findings"]] for point in document["checklist"]]


def test_each_of_the_seven_points_finds_its_fault(tmp_path):
    document = preflight(tmp_path, FLAWED | config(), "tests/a.spec.ts")
    assert lines(document) == [[3], [2], [17], [7], [5], [3], [4, 5]]
    assert [each["number"] for each in document["categories"]] == list(range(1, 11))


def test_a_clean_test_gets_questions_and_no_approval(tmp_path):
    files = FLAWED | spec(case("a", CLICK, CHECK), name="tests/new.spec.ts") | config()
    document = preflight(tmp_path, files, "tests/new.spec.ts")
    assert lines(document) == [[]] * 7 and document["tests"] == 1
    assert all(point["question"] for point in document["checklist"])
    for flags in ([], ["--json"]):
        output = suitewise("preflight", *flags, "tests/new.spec.ts", cwd=tmp_path).out
        assert not re.search(r"\b(?:ok|passed|approved|ready|safe)\b", output, re.I)


@pytest.mark.parametrize(
    ("other", "found"),
    [
        ("{ name: 'setup', testMatch: '*.setup.ts' }", [2]),
        ("{ name: 'auth', testMatch: 'auth.ts' }", [2]),
        ("{ name: 'setup-wizard' }", []),
    ],
)
def test_an_untagged_test_that_no_project_would_run(tmp_path, other, found):
    projects = config(f"projects: [{other}, {{ grep: /@desktop/ }}]")
    files = spec(case("a"), case("b @desktop")) | projects
    assert lines(preflight(tmp_path, files, "tests/a.spec.ts"))[5] == found


def test_a_set_up_project_runs_no_untagged_scenario(tmp_path):
    steps = "import { createBdd } from 'playwright-bdd';\ncreateBdd().Given('a cart', () => {});\n"
    files = config("projects: [{ name: 'setup' }, { grep: /@desktop/ }]") | {
        "steps/shop.ts": steps,
        "features/shop.feature": "Feature: Shop\nScenario: A\n  Given a cart\n",
    }
    assert lines(preflight(tmp_path, files, "features/shop.feature"))[5] == [2]


def test_a_feature_is_followed_into_the_steps_that_it_uses(tmp_path):
    steps = """Given('a cart', async () => { await $('a').click(); });
Then('it shows', async () => { expect(await $('a').isDisplayed()).toBe(true); });
Then('unused', async () => { expect(await $('b').isDisplayed()).toBe(true); });
"""
    files = cucumber("Scenario: A\n  Given a cart\n  Then it shows\n", steps)
    assert lines(preflight(tmp_path, files, "features/shop.feature"))[1:3] == [[3], [3]]


def test_a_file_with_no_test_or_no_file(tmp_path):
    write_files(tmp_path, {"notes.txt": ""})
    assert "no Playwright" in suitewise("preflight", "notes.txt", cwd=tmp_path).failure
    assert suitewise("preflight", "a.ts", cwd=tmp_path).failure == "a.ts: no such file or folder"
