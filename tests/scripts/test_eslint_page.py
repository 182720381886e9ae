"""docs/eslint.md agrees with the table that `migrate` and the suppressions use."""

import json

import pytest

from suitewise.config.eslint_plugin import COUNTERPARTS, LEFT_OUT, PREFIX, RECIPES
from tests.support.checks import report_for
from tests.support.command_line import spec
from tests.support.project import REPOSITORY

PAGE = (REPOSITORY / "docs" / "eslint.md").read_text(encoding="utf-8")
BREAKS_EVERY_RECIPE = (
    spec(
        "page.getByTitle('a').getByTestId('b').getByRole('alert').locator('[aria-label=c]');",
        "expect(1).toEqual(1); expect(1).toBeFalsy();",
    )
    + "test.beforeEach(() => {});"
)


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    cells = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines[2:])
    return {PREFIX + name: second for name, second, *_ in cells}


def test_it_lists_every_rule_of_the_plugin():
    assert {
        name: tuple(ids.split(", ")) for name, ids in rows("Counterparts").items()
    } == COUNTERPARTS
    assert rows("Recipes").keys() == RECIPES.keys()
    assert rows("Left out").keys() == LEFT_OUT.keys()
    covered = len({*COUNTERPARTS, *RECIPES})
    assert f"Of the {covered + len(LEFT_OUT)} rules" in PAGE and f", {covered} have" in PAGE


def test_it_names_the_version_that_the_tests_run():
    peers = json.loads((REPOSITORY / "tests/benchmarks/package.json").read_text(encoding="utf-8"))
    assert f"playwright {peers['devDependencies']['eslint-plugin-playwright']}," in PAGE


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_works_as_it_is_printed(name, tmp_path):
    config = f'{{"customRules": [{{"id": "A-1", "message": "No.", {rows("Recipes")[name]}}}]}}'
    files = {"suitewise.config.json": config, "a.spec.ts": BREAKS_EVERY_RECIPE}
    assert len(report_for(tmp_path, files, "A-1").findings) == 1
