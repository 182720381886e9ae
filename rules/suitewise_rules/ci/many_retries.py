from collections.abc import Iterator

from suitewise.api import (
    WARNING,
    ConfigFile,
    Expression,
    Option,
    Options,
    Problem,
    SuiteFile,
    longest,
    nodes,
    rule,
)

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  retries: process.env.CI ? 5 : 0,
});
"""
GOOD = BAD.replace("? 5", "? 2")

_STRICT = "failOnFlakyTests"


@rule(
    id="CI-002",
    title="Retries that hide flaky tests",
    severity=WARNING,
    qaiq=WARNING,
    bad=BAD,
    good=GOOD,
    example_path="playwright.config.ts",
    options={"max": Option("limit", "The most retries that are left alone.", 2)},
)
def many_retries(file: ConfigFile | SuiteFile, max: int | None) -> Iterator[Problem]:
    """With enough retries a test that fails most of the time still passes, and so does the bug
    that it found.

    A test that fails every other run gets through 5 retries 98 times in 100. The rule reads the
    top level, each project and `test.describe.configure`, as a number or a list of counts, in every
    branch and through constants. With `failOnFlakyTests` or `--fail-on-flaky-tests` a pass on a
    retry still fails the run, so the rule is silent.
    """
    if max is None:
        return
    if isinstance(file, ConfigFile):
        for section in (file.options, *file.options.projects):
            for given, most, message in _excesses(file, section, max):
                if not _fails_on_flaky(file):
                    yield from file.problems_at(given, most, message)
        return
    for call, settings in file.declarations.group_settings():
        for given, most, message in _excesses(file, settings, max):
            if not any(map(_fails_on_flaky, file.running_configs)):
                entry = given.node.parent
                is_inline = given.module is file.module and entry and call.contains(entry)
                causes = file.cause(most, "The value is set here.")
                yield Problem(entry if entry and is_inline else call, message, causes=causes)


def _excesses(
    file: SuiteFile, section: Options, allowed: int
) -> Iterator[tuple[Expression, Expression, str]]:
    """Each `retries` that allows too many, with its highest count and a message."""
    for given in section.given("retries").found:
        counts = [one for value in section.expand(given).found for one in _counts(section, value)]
        # As a whole too, for what takes a calculation, such as `Number(process.env.N ?? 5)`.
        numbers = [(one, longest(file.resolver, one) or 0) for one in (*counts, given)]
        most, count = max(numbers, key=lambda pair: pair[1])
        if count > allowed:
            yield given, most, _message(count, allowed)


def _counts(section: Options, value: Expression) -> list[Expression]:
    """Of a list, Playwright takes the highest count whose condition the error meets."""
    if not isinstance(value.node, nodes.ArrayLiteral):
        return [value]
    entries = map(section.within, section.items_of(value)[0])
    return [count for entry in entries for count in entry.get("count").found]


def _fails_on_flaky(config: ConfigFile) -> bool:
    """A base that cannot be read is no sign of it: few configs have the option."""
    is_on = config.options.given(_STRICT).found and config.may_turn_on(_STRICT)
    return bool(is_on) or config.is_flag_given("--fail-on-flaky-tests")


def _message(count: float, allowed: int) -> str:
    return (
        f"With {count:g} retries, one pass in {count + 1:g} runs is enough. "
        f"Allow at most {allowed}, and mend the tests that need more."
    )
