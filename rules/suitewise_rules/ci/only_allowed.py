from collections.abc import Iterator

from suitewise.api import WARNING, Change, ConfigFile, Fix, Identity, Problem, rule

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
    local use, such as `playwright-local.config.js`, is not judged, nor is one that runs no test.
    """
    forms = config.options.get("forbidOnly")
    if config.may_turn_on("forbidOnly") or not config.runs_tests:
        return
    if config.is_base or not config.is_for_ci or config.is_flag_given("--forbid-only"):
        return
    given = config.options.given("forbidOnly").sole
    if given and given.module is config.module:
        entry = config.entry_of(given)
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
