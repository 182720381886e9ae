"""Reads each Playwright test's steps, and the fixtures, hooks and options around it."""

from collections import defaultdict
from collections.abc import Iterator
from textwrap import shorten

from suitewise.model.declarations import SKIPS, Declaration, Modifier
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.quality.field import QualityField, quality_fields
from suitewise.syntax.nodes import ObjectLiteral
from suitewise_reports.quality.profile import Aspect, Profile, Step
from suitewise_reports.quality.script_steps import StepReader

_LABEL_WIDTH = 60
_UNREAD = "the syntax of the test on line {} is not understood"


def script_profiles(file: SuiteFile) -> list[Profile]:
    if not file.tests:
        return []
    reader = StepReader(file)
    settings = _settings(file, reader)
    fields: dict[int | None, list[QualityField]] = defaultdict(list)
    for field in quality_fields(file):
        fields[field.test_line].append(field)
    profiles = []
    for test in file.tests:
        line = test.line
        own = fields.pop(line, [])
        problem = next(filter(None, (field.problem for field in own)), None)
        profile = Profile(
            path=file.path,
            line=line,
            title=file.mask(test.title),
            full_title=file.mask(test.full_title),
            steps=reader.steps(test),
            setting=[step for scope in (None, *test.describes, test) for step in settings[scope]],
            runs=test.is_run_by_a_project,
            field=own[0] if own else None,
            field_problem=problem and file.mask(problem),
            steps_problem=None if file.is_understood(test.call) else _UNREAD.format(line),
            lines=range(_first_line(file, test, own), file.source.line_of(test.call.end - 1) + 1),
        )
        profile.note = file.mask(profile.note)
        profiles.append(profile)
    return profiles


def _first_line(file: SuiteFile, test: Test, fields: list[QualityField]) -> int:
    """Of the comments directly above the test."""
    source = file.source
    start = fields[0].span.start if fields else test.call.start
    line = source.line_of(start)
    while (comment := file.script.comment_before(start)) and source.line_of(
        comment.end
    ) >= line - 1:
        start = comment.start
        above = source.line_of(start)
        if source.data[source.line_starts[above - 1] : start].strip():
            break
        line = above
    return line


def _settings(file: SuiteFile, reader: StepReader) -> dict[Declaration | None, list[Step]]:
    """What the file, each describe and each test add to the tests within them."""
    settings: dict[Declaration | None, list[Step]] = defaultdict(list)
    for hook in file.hooks:
        if hook.kind.startswith("before"):
            steps = reader.steps(hook)
            settings[hook.parent] += (step._replace(aspects=(Aspect.FIXTURE,)) for step in steps)
            settings[hook.parent] += (_named(Aspect.FIXTURE, "fixture", f) for f in hook.fixtures)
    for test in file.tests:
        settings[test] += (_named(Aspect.FIXTURE, "fixture", name) for name in test.fixtures)
        settings[test] += (_named(Aspect.MODE, "tag", tag) for tag in test.tags)
    for modifier in file.declarations.modifiers:
        scope = next(file.declarations.around(modifier.call), None)
        settings[scope.parent if scope in file.hooks else scope] += _modes(file, reader, modifier)
    return settings


def _modes(file: SuiteFile, reader: StepReader, modifier: Modifier) -> Iterator[Step]:
    """Options, and the conditions under which a test does not run."""
    given, kind = modifier.call.arg(0), modifier.path[-1]
    may_skip = modifier.path[0] in SKIPS and not modifier.switches_off
    if given and (kind == "use" or may_skip):
        for part in given.items if isinstance(given, ObjectLiteral) else [given]:
            code = shorten(
                file.masked_source.slice(file.masked_span(part)), _LABEL_WIDTH, placeholder="…"
            )
            label = f"{'use' if kind == 'use' else 'skipped if'} {code}"
            yield reader.step(part, (Aspect.MODE,))._replace(label=label)


def _named(aspect: Aspect, kind: str, name: str) -> Step:
    return Step(f"{kind} {name}", (aspect,), kind, (name,), f"{kind} {name}", True)
