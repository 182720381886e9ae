"""Which tests a command line means, under which config, and which of them are the riskiest."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from suitewise.baseline.touched import touched_since
from suitewise.errors import SuitewiseError
from suitewise.model.api_calls import Kind
from suitewise.model.file import SuiteFile
from suitewise.model.setting import Setting
from suitewise.model.tests import Test
from suitewise.triage.risk import risk
from suitewise_probe.arguments import has_default_name
from suitewise_probe.suite_files import SuiteFiles


def named_tests(files: SuiteFiles, names: Sequence[str]) -> list[Test]:
    """A name is a folder, a file or `file:LINE`. A helper stands for the tests that reach it."""
    found: list[Test] = []
    for name in names:
        at_line = None if os.path.exists(name) else re.fullmatch(r"(.+?):(\d+)(?::\d+)?", name)
        given, line = (at_line[1], int(at_line[2])) if at_line else (name, None)
        if not os.path.exists(given):
            raise SuitewiseError(f"{given}: no such file or folder")
        paths = files.workspace.discover([os.path.realpath(given)])
        read = list(filter(None, map(files.get, paths)))
        tests = [test for file in read for test in file.tests if _is_at(test, line)]
        if not tests and read:
            tests = list(_reaching(files, read, line))
        if not tests:
            raise SuitewiseError(f"{name}: no Playwright test is there")
        found += tests
    return list(dict.fromkeys(found))


def changed_since(ref: str, files: SuiteFiles, tests: Sequence[Test]) -> list[Test]:
    """The same ones as `suitewise tests --since` lists."""
    outlines = files.outlines(tests)
    touched = touched_since(ref, list(outlines.values()), files.workspace) if outlines else []
    wanted = set(map(id, touched))
    return [test for test, outline in outlines.items() if id(outline) in wanted]


def config_of(files: SuiteFiles, test: Test) -> str | None:
    """The nearest with Playwright's default name. Another may point at production, so a user has
    to name it."""
    configs = files.workspace.project.membership.configs.governing(test.file.path)
    return next(filter(has_default_name, configs), None)


def serial_chain(test: Test) -> tuple[Test, ...]:
    """The tests of its outermost serial group, up to itself; none if it is in no such group."""
    for scope in test.file.declarations.serial_scopes(test):
        group = [each for each in test.file.running_tests if not scope or scope in each.describes]
        return tuple(group[: group.index(test) + 1])
    return ()


def riskiest_first(files: SuiteFiles, tests: Sequence[Test]) -> list[Test]:
    """In the order of `suitewise tests --sort risk`. Its equals go by what might race in them."""
    risks = {test: risk(outline) for test, outline in files.outlines(tests).items()}
    return sorted(tests, key=lambda test: (risks.get(test, ()), _may_race(test)), reverse=True)


def _may_race(test: Test) -> int:
    """Counts its sleeps, its reads that look once, and its page loads straight after an action."""
    steps = [step for step in test.steps if not step.setting & Setting.RETRIED]
    kinds = [step.kind for step in steps]
    hasty = sum(pair == (Kind.ACTION, Kind.NAVIGATION) for pair in pairwise(kinds))
    return (
        3 * (kinds.count(Kind.SLEEP) + hasty) + 2 * kinds.count(Kind.READ) + (Kind.ACTION in kinds)
    )


def _is_at(test: Test, line: int | None) -> bool:
    """A line within the test, or the first of a describe around it."""
    if line is None or any(each.line <= line <= each.listed_line for each in test.describes):
        return True
    return test.line <= line <= test.file.source.line_of(test.call.end)


def _reaching(files: SuiteFiles, helpers: Sequence[SuiteFile], line: int | None) -> Iterator[Test]:
    modules = {file.module for file in helpers}

    def lines(test: Test) -> Iterable[range]:
        for each in (each for step in test.steps for each in step.stack):
            if each.context.module in modules:
                line_of = each.context.module.script.source.line_of
                yield range(line_of(each.call.start), line_of(each.call.end) + 1)

    for test in files.all_tests(helpers[0].path):
        if any(line is None or line in each for each in lines(test)):
            yield test
