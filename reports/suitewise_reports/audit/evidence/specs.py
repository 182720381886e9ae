"""Tests that are written in code: Playwright's, and WebdriverIO's with Mocha or Jasmine."""

from collections.abc import Iterator

from suitewise.model import skips
from suitewise.model.declarations import tags_in, title_of
from suitewise.model.file import SuiteFile
from suitewise.model.fixtures import asked_for, automatic, fixtures_for
from suitewise.model.operations import Visit
from suitewise.model.statements import statements_of
from suitewise.resolve.values import Layer
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Function, Member, Name
from suitewise_reports.audit.evidence.cases import Case, Line, Setup, Skip
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Effect, Kind
from suitewise_reports.audit.evidence.location import place_of

_ACTS = (Kind.ACTION, Kind.NAVIGATION, Kind.API_WRITE)
_STEP_BYTES = 300
_MOCHA_TESTS = ("it", "xit", "specify")
_MOCHA_GROUPS = ("describe", "xdescribe", "context")


def playwright_cases(code: Codebase, file: SuiteFile) -> Iterator[Case]:
    setups = {
        hook: Setup(place_of(file, hook.call), steps_of(code, hook.body))
        for hook in file.hooks
        if hook.kind == "beforeEach" and hook.body
    }
    for test in file.tests:
        hooks = test.hooks
        body = [test.body] if test.body else []
        around = [hook.body for hook in hooks if hook.body]
        around += fixture_visits(code, test.layers, [*body, *around])
        yield Case(
            path=file.path,
            line=test.line,
            title=test.title,
            groups=[each.title for each in test.describes],
            tags=test.tags,
            steps=steps_of(code, body[0]) if body else (),
            effects=code.run(body),
            setups=[setups[hook] for hook in hooks if hook in setups],
            background=code.run(around),
            skip=_placed(file, test.skip),
            is_empty=bool(test.function and _is_empty(test.function)),
        )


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
        yield Case(
            path=file.path,
            line=file.source.line_of(call.start),
            title=titles[-1],
            groups=titles[:-1],
            tags=tags_in(" ".join(titles)),
            steps=steps_of(code, body[0]) if body else (),
            effects=code.run(body),
            setups=[
                Setup(place_of(file, hook), steps_of(code, visit))
                for hook, visit in over
                if hook.name == "beforeEach"
            ],
            background=code.run(visit for _, visit in over),
            skip=_placed(file, skips.skip_by_comment(file, off)) if off else None,
            is_empty=len(call.args) == 1 or bool(body and _is_empty(body[0].function)),
        )


def steps_of(code: Codebase, visit: Visit) -> tuple[Line, ...]:
    """The statements that wait or do something. A `test.step` is one, whatever it holds."""
    function, context = visit
    file = code.file(context.module)
    own: dict[Call, list[Effect]] = {}
    for effect in code.effects_in(file).get(function, ()):
        own.setdefault(effect.call, []).append(effect)
    steps = []
    for statement, operations in statements_of(file.resolver, visit):
        effects = (
            *(effect for each in operations for effect in own.get(each.call, ())),
            *code.run([callee for each in operations for callee in code.visits(each)]),
        )
        end = min(statement.end, statement.start + _STEP_BYTES)
        text = file.source.slice(Span(statement.start, end))
        if effects or text.startswith("await"):
            kinds = {effect.kind for effect in effects}
            checks = not kinds.isdisjoint(ASSERTIONS) and kinds.isdisjoint(_ACTS)
            steps.append(Line(place_of(file, statement), text, effects, checks))
    return tuple(steps)


def fixture_visits(code: Codebase, layers: tuple[Layer, ...], users: list[Visit]) -> list[Visit]:
    """The fixtures that these functions ask for, those that these need, and the automatic ones."""
    names = [*(name for visit in users for name in asked_for(visit.function)), *automatic(layers)]
    return [each.body for each in fixtures_for(code.project.resolver, layers, names, set())]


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
