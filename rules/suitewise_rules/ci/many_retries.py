from collections.abc import Iterator

from suitewise.api import WARNING, ConfigFile, Problem, nodes, rule

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  retries: process.env.CI ? 5 : 0,
});
"""
GOOD = BAD.replace("? 5", "? 2")

_MOST_RETRIES = 2


@rule(
    id="CI-002",
    title="Retries that hide flaky tests",
    severity=WARNING,
    qaiq=WARNING,
    bad=BAD,
    good=GOOD,
    example_path="playwright.config.ts",
)
def many_retries(config: ConfigFile) -> Iterator[Problem]:
    """With enough retries a test that fails most of the time still passes, and so does the bug
    that it found.

    A test that fails every other run gets through 5 retries 98 times in 100. The rule reads the
    top level and each project, in every branch and through constants.
    """
    for section in (config.options, *config.options.projects):
        for given in section.given("retries").found:
            counts = [
                (value.node.value, value)
                for value in section.expand(given).found
                if isinstance(value.node, nodes.Number) and value.node.value > _MOST_RETRIES
            ]
            if counts:
                count, value = max(counts, key=lambda entry: entry[0])
                message = (
                    f"With {count:g} retries, one pass in {count + 1:g} runs is enough. "
                    f"Allow at most {_MOST_RETRIES}, and mend the tests that need more."
                )
                yield from config.problems_at(given, value, message)
