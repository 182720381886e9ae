"""CI-101."""

import os
from collections.abc import Iterator
from contextlib import suppress

from suitewise.errors import Unreadable
from suitewise.files.base import Files, ancestors
from suitewise.findings import Identity
from suitewise.model.config import ConfigFile
from suitewise.pipelines.systems import is_pipeline_path
from suitewise.rule import WARNING, Change, Fix, Problem, rule
from suitewise.source import Source
from suitewise_rules.ci.placing import entry_of
from suitewise_rules.ci.purpose import is_base, is_for_ci

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
});
"""
GOOD = BAD.replace("  testDir", "  forbidOnly: !!process.env.CI,\n  testDir")

_ENTRY = "forbidOnly: !!process.env.CI"
_TITLE = "Forbid `.only` in CI"
_MESSAGE = f"A stray `.only` would pass in CI with the other tests not run. Set `{_ENTRY}`."


@rule(
    id="CI-101",
    title="Focused tests allowed in CI",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
    example_path="playwright.config.ts",
)
def only_allowed(config: ConfigFile) -> Iterator[Problem]:
    """Without `forbidOnly`, one forgotten `.only` turns the whole pipeline into a run of one test.

    `--forbid-only` in a package.json or a pipeline above the config counts too. A config named for
    local use, such as `playwright-local.config.js`, is not judged.
    """
    forms = config.options.get("forbidOnly")
    if forms.unknown or any(
        one.in_ci is not False and one.constant is not False for one in forms.found
    ):
        return
    if is_base(config) or not is_for_ci(config) or _is_given_as_flag(config):
        return
    given = config.options.given("forbidOnly").sole
    if given and given.module is config.module:
        entry = entry_of(given)
        change = Change(entry.start, entry.end, _ENTRY)
        yield Problem(entry, _MESSAGE, Fix(_TITLE, (change,)))
    else:
        addition = None if forms.found else _addition(config)
        yield Problem(config.head, _MESSAGE, addition, identity=Identity("", "forbidOnly"))


def _addition(config: ConfigFile) -> Fix | None:
    literal, source = config.literal, config.source
    if literal is None:
        return None
    at = literal.start + 1
    if not literal.items:
        text = f" {_ENTRY} "
    elif (line := source.line_of(literal.items[0].start)) > source.line_of(at):
        first = source.line(line)
        text = f"\n{first[: len(first) - len(first.lstrip())]}{_ENTRY},"
    else:
        text = f" {_ENTRY},"
    return Fix(_TITLE, (Change(at, at, text),))


def _is_given_as_flag(config: ConfigFile) -> bool:
    files = config.project.files
    above = list(ancestors(os.path.dirname(config.path)))
    # Outside a repository, the project is taken to end at its outermost package.
    tops = [one for one in above if _has(files, one, ".git")][:1]
    tops = tops or [one for one in above if _has(files, one, "package.json")][-1:]
    for folder in above[: above.index(tops[0]) + 1] if tops else above[:1]:
        workflows = os.path.join(folder, ".github", "workflows")
        paths = [os.path.join(folder, name) for name in files.names(folder)]
        paths += (os.path.join(workflows, name) for name in files.names(workflows))
        for path in paths:
            if os.path.basename(path) == "package.json" or is_pipeline_path(path):
                with suppress(Unreadable):
                    if b"--forbid-only" in Source(files.read(path)).data:
                        return True
    return False


def _has(files: Files, folder: str, name: str) -> bool:
    path = os.path.join(folder, name)
    return files.is_file(path) or files.is_folder(path)
