"""Finds where in a test a reported attempt failed, and notices that the code has changed since."""

from collections.abc import Iterable, Sequence

from suitewise.model.operations import Site
from suitewise.model.tests import Test
from suitewise.resolve.modules import Module
from suitewise.runs.counted import Failures
from suitewise.runs.fingerprints import address, call_address
from suitewise.runs.matching import closest, path_parts
from suitewise.runs.reported import Trace
from suitewise.runs.run_results import own_calls
from suitewise.runs.stacks import Frame, declared_at, step_at
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Function
from suitewise.syntax.tokens import normalised


def modules_of(test: Test) -> dict[str, Module]:
    modules = (each.context.module for step in test.steps for each in step.stack)
    return {module.path: module for module in (test.file.module, *modules)}


def failure_in(test: Test, line: int, trace: Trace) -> Failures | None:
    """None if the report quotes code that the test no longer has. It was declared at `line`."""
    modules = modules_of(test)
    frames = [
        each._replace(path=found[0])
        for each in trace.frames
        if "node_modules" not in path_parts(each.path) and (found := closest(each.path, modules))
    ]
    has_moved = line and not declared_at([test], line)
    shifts = {test.file.path: test.listed_line - line if has_moved else 0}
    if quoted := next((each for each in frames[:1] if each.line == trace.marked), None):
        expected = quoted.line + shifts.get(quoted.path, 0)
        now = _line_of_quote(test, modules[quoted.path], trace, expected)
        if now is None:
            return None
        shifts[quoted.path] = now - quoted.line
    frames = [each._replace(line=each.line + shifts.get(each.path, 0)) for each in frames]
    return _failure_at(test, frames)


def _failure_at(test: Test, frames: list[Frame]) -> Failures:
    module = test.file.module
    own = [each for each in frames if each.path == module.path]
    step = step_at(test.steps, frames)
    if step and _is_at(step.site, frames):
        here = [each.site for each in step.stack if each.context.module is module]
        # With no line of the test to go by, a helper that is called twice has no one place.
        is_the_only_way = sum(each.call is step.call for each in test.steps) == 1
        if is_the_only_way or (here and _is_at(here[0], own)):
            return Failures(1, step=address(step))
    for frame in own:
        sites = [Site(call, module) for call in own_calls(test)]
        if found := [site for site in sites if _is_at(site, [frame])]:
            return Failures(1, call=call_address(max(found, key=lambda site: site.node.end)))
    return Failures(1)


def _is_at(site: Site, frames: Iterable[Frame]) -> bool:
    call, source = site.node, site.module.script.source
    assert isinstance(call, Call)
    first, last = source.line_of(call.start), source.line_of(call.callee.end)
    return any(each.path == site.module.path and first <= each.line <= last for each in frames)


def _line_of_quote(test: Test, module: Module, trace: Trace, expected: int) -> int | None:
    """Where the line that failed is now, if its function still has the same code around it."""
    source = module.script.source
    above = _tokens(text for number, text in trace.code if number < trace.marked)
    below = _tokens(text for number, text in trace.code if number > trace.marked)
    failed = _tokens([dict(trace.code)[trace.marked]])
    sites = [each.site for step in test.steps for each in step.stack]
    functions = (site.node.enclosing_function() for site in sites if site.module is module)
    known = {*functions, test.function if module is test.file.module else None}
    lines = {
        line
        for function in filter(None, known)
        for line in range(source.line_of(function.start), source.line_of(function.end) + 1)
    }
    if 0 < expected <= len(source.line_starts):
        lines.add(expected)
    for line in sorted(lines, key=lambda line: (abs(line - expected), line)):
        if _tokens([source.line(line)]) == failed:
            function = _function_around(module, line)
            inside = function.body if function and function.body else source.line_span(line)
            first, last = source.line_of(inside.start), source.line_of(inside.end)
            before = _tokens(map(source.line, range(first + 1, line)))
            after = _tokens(map(source.line, range(line + 1, last)))
            if _begin_alike(before[::-1], above[::-1]) and _begin_alike(after, below):
                return line
    return None


def _function_around(module: Module, line: int) -> Function | None:
    span: Span = module.script.source.line_span(line)
    around = (f for f in module.contents.functions if f.start < span.start and span.end < f.end)
    return max(around, key=lambda function: function.start, default=None)


def _tokens(lines: Iterable[str]) -> list[str]:
    """Line by line, since a quotation may begin in the middle of a comment."""
    code = (line for line in lines if not line.lstrip().startswith(("*", "/**")))
    return [token for line in code for token in normalised(line).split()]


def _begin_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
