"""Tests that are written in code: Playwright's, and WebdriverIO's with Mocha or Jasmine."""

from bisect import bisect_left
from collections.abc import Collection, Iterator

from suitewise.findings import Code
from suitewise.model import skips
from suitewise.model.api_calls import Kind as StepKind
from suitewise.model.call_graph import Answer
from suitewise.model.declarations import title_of
from suitewise.model.file import SuiteFile
from suitewise.model.fixtures import automatic, fixtures_for
from suitewise.model.operations import Visit
from suitewise.model.reached import code_reached
from suitewise.model.setting import Setting
from suitewise.model.statements import statements_of
from suitewise.model.swallowed import swallowed_assertions
from suitewise.model.tags import tags_in
from suitewise.model.tautologies import why_it_always_holds
from suitewise.model.tests import Test
from suitewise.resolve.api_table import FIXTURES
from suitewise.resolve.values import Layer
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Function, Member, Name
from suitewise_reports.audit.evidence.cases import Case, Line, Setup, Skip
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Effect, Kind, shared
from suitewise_reports.audit.evidence.location import line_in, place_of, place_of_site

ACTS = (Kind.ACTION, Kind.NAVIGATION, Kind.API_WRITE)
_MAY_CHECK = (StepKind.ASSERTION, StepKind.UNKNOWN)
_STEP_BYTES = 300
_MOCHA_TESTS = ("it", "xit", "specify")
_MOCHA_GROUPS = ("describe", "xdescribe", "context")


def playwright_cases(code: Codebase, file: SuiteFile) -> Iterator[Case]:
    setups: dict[Visit, Setup] = {}
    for test in file.tests:
        case = Case(
            path=file.path,
            line=test.line,
            title=test.title,
            groups=tuple(each.title for each in test.describes),
            tags=tuple(test.tags),
            skip=_placed(file, test.skip),
            is_empty=bool(test.function and _is_empty(test.function)),
            is_collected=file.is_collected,
        )
        if case.runs:
            for hook in test.hooks:
                if hook.kind == "beforeEach" and hook.body and hook.body not in setups:
                    setups[hook.body] = Setup(place_of(file, hook.call), lines_of(code, hook.body))
            case.setups = tuple(setups[hook.body] for hook in test.hooks if hook.body in setups)
            case.can_fail = _can_fail(test)
            case.steps = lines_of(code, test.body) if test.body else ()
            effects = code.run([test.body] if test.body else ())
            names = [name for each in (test, *test.hooks) for name in each.fixtures]
            around = sorted(set(code.within(code_reached(test))).difference(effects))
            fixtures = [effect for effect, _ in fixtures_used(code, test.layers, names)]
            if not fixtures and any(name not in FIXTURES for name in names):
                fixtures.append(Effect(Kind.FIXTURE, case.place, 0))
            case.learn(effects, shared((*around, *fixtures)))
            # A helper that types a password on one branch does not sign each caller in.
            if typing := set(case.where(Kind.PASSWORD)):
                sure = (step.site for step in test.steps if Setting.CONDITION not in step.setting)
                case.may_sign_in = not (
                    test.is_setup or typing.isdisjoint(map(place_of_site, sure))
                )
        yield case


def mocha_cases(code: Codebase, file: SuiteFile) -> Iterator[Case]:
    root = file.module.root
    groups = {call.args[-1]: call for call in file.calls if _mocha_word(call) in _MOCHA_GROUPS}
    hooks = [
        (call, Visit(callback, root))
        for call in file.calls
        if _mocha_word(call) in ("beforeEach", "before", "afterEach", "after")
        and isinstance(callback := call.args[-1], Function)
    ]
    for call in sorted(file.calls, key=lambda call: call.start):
        if _mocha_word(call) not in _MOCHA_TESTS:
            continue
        outward = list(call.function.outward()) if call.function else []
        scopes = [*(groups[each] for each in reversed(outward) if each in groups), call]
        titles = [title_of(file, each.args[0]) for each in scopes]
        over = [(hook, visit) for hook, visit in hooks if hook.function in (None, *outward)]
        body = [Visit(last, root)] if isinstance(last := call.args[-1], Function) else []
        off = next((each for each in scopes if each.name == "skip" or each.name[0] == "x"), None)
        case = Case(
            path=file.path,
            line=file.source.line_of(call.start),
            title=titles[-1],
            groups=titles[:-1],
            tags=tags_in(" ".join(titles)),
            skip=_placed(file, skips.skip_by_comment(file, off)) if off else None,
            is_empty=len(call.args) == 1 or bool(body and _is_empty(body[0].function)),
        )
        if case.runs:
            case.steps = lines_of(code, body[0]) if body else ()
            before = ((hook, visit) for hook, visit in over if hook.name == "beforeEach")
            case.setups = [Setup(place_of(file, h), lines_of(code, visit)) for h, visit in before]
            case.learn(code.run(body), code.run(visit for _, visit in over))
        yield case


def lines_of(code: Codebase, visit: Visit) -> tuple[Line, ...]:
    """The statements that wait or do something. A `test.step` is one, whatever it holds."""
    path, source = visit.context.module.path, visit.context.module.script.source
    live = set(code.run([visit]))
    steps = []
    calls = code.calls_in(visit)
    starts = [start for start, _ in calls]
    for statement in statements_of(code.project.resolver, visit):
        where = source.range(statement)
        found = code.written_in(Code(path, where))
        own = calls[bisect_left(starts, statement.start) : bisect_left(starts, statement.end)]
        if own:
            found = [*dict.fromkeys((*found, *code.run(callee for _, callee in own)))]
        effects = shared(tuple(filter(live.__contains__, found)))
        end = min(statement.end, statement.start + _STEP_BYTES)
        text = shared(source.slice(Span(statement.start, end)))
        if effects or text.startswith("await"):
            steps.append(Line(line_in(path, where.line), text, effects, only_checks(effects)))
    return tuple(steps)


def only_checks(effects: Collection[Effect]) -> bool:
    kinds = {effect.kind for effect in effects}
    return not kinds.isdisjoint(ASSERTIONS) and kinds.isdisjoint(ACTS)


def fixtures_used(
    code: Codebase, layers: tuple[Layer, ...], names: list[str]
) -> Iterator[tuple[Effect, Visit]]:
    """The suite's fixtures of these names, those that these need, and the automatic ones."""
    for each in fixtures_for(code.project.resolver, layers, [*names, *automatic(layers)], set()):
        yield Effect(Kind.FIXTURE, place_of_site(each.body.site), 0, each.name), each.body


def _can_fail(test: Test) -> bool:
    """Whether it has a check that is neither swallowed nor a tautology, or may have one."""
    if test.ends_in_a_wait or test.is_checked_afterwards:
        return True
    if test.asserts is not Answer.YES:
        return test.asserts is Answer.UNKNOWN or test.reach.throws
    swallowed = test.file.shared(_swallowed)
    checks = (step for step in test.own_steps if step.kind in _MAY_CHECK)
    heard = (step for step in checks if not any(map(step.goes_through, swallowed)))
    return any(not why_it_always_holds(step.operation) for step in heard)


def _swallowed(file: SuiteFile) -> list[Call]:
    return [each.call for each in swallowed_assertions(file)]


def _is_empty(function: Function) -> bool:
    """It does nothing, or only logs."""
    receivers = (call.receiver for call in function.calls)
    only_logs = all(isinstance(each, Name) and each.name == "console" for each in receivers)
    return only_logs and not (function.awaits or function.throws or function.inner)


def _placed(file: SuiteFile, skip: skips.Skip | None) -> Skip | None:
    return skip and Skip(place_of(file, skip.call), skip.reason, skip.ticket)


def _mocha_word(call: Call) -> str:
    """`it` for `it(…)`, `it.skip(…)` and `it.only(…)`."""
    head = call.callee
    if isinstance(head, Member) and head.name in ("skip", "only"):
        head = head.object
    is_mochas = isinstance(head, Name) and (head.binding is None or head.binding.imported)
    return head.name if isinstance(head, Name) and is_mochas and call.args else ""
