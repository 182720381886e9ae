"""Tests that are written in code: Playwright's, and WebdriverIO's with Mocha or Jasmine."""

import re
from collections.abc import Iterator, Sequence

from suitewise.model.declarations import SKIPS, Declaration, Test
from suitewise.model.file import SuiteFile
from suitewise.model.summary import Visit
from suitewise.resolve.fixtures import fixture_function
from suitewise.resolve.values import Closure, Fixtures, Layer, ObjectValue
from suitewise.source import Span
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Block,
    Call,
    Function,
    Member,
    Name,
    Node,
    Property,
    Text,
    Try,
)
from suitewise_reports.audit.evidence.cases import Case, Setup, Skip, Step
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Effect, Kind
from suitewise_reports.audit.evidence.location import place_of
from suitewise_reports.audit.evidence.skips import skip_in_code

_TAG = re.compile(r"(?<!\w)@[\w:.-]+")
_ACTS = (Kind.ACTION, Kind.NAVIGATION, Kind.API_WRITE)
_STEP_BYTES = 300
_MOCHA_TESTS = ("it", "xit", "specify")
_MOCHA_GROUPS = ("describe", "xdescribe", "context")


def playwright_cases(code: Codebase, file: SuiteFile) -> Iterator[Case]:
    setups = {
        hook: Setup(place_of(file, hook.call), steps_of(code, _visit(hook.body)))
        for hook in file.hooks
        if hook.kind == "beforeEach" and hook.body
    }
    for test in file.tests:
        hooks = file.declarations.hooks_over(test)
        body = [_visit(test.body)] if test.body else []
        around = [_visit(hook.body) for hook in hooks if hook.body]
        around += fixture_visits(code, test.api.layers, [*body, *around])
        scopes = (*test.describes, test)
        yield Case(
            path=file.path,
            line=file.source.line_of(test.call.start),
            title=test.title,
            groups=[each.title for each in test.describes],
            tags=[tag for each in scopes for tag in _tags(file, each)],
            steps=steps_of(code, body[0]) if body else (),
            effects=code.run(body),
            setups=[setups[hook] for hook in hooks if hook in setups],
            background=code.run(around),
            skip=_skip(file, test),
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
        titles = [_title(file, each.args[0]) for each in scopes]
        over = [(hook, visit) for hook, visit in hooks if hook.function in (None, *outward)]
        body = [Visit(last, root)] if isinstance(last := call.args[-1], Function) else []
        off = next((each for each in scopes if each.name == "skip" or each.name[0] == "x"), None)
        yield Case(
            path=file.path,
            line=file.source.line_of(call.start),
            title=titles[-1],
            groups=titles[:-1],
            tags=_TAG.findall(" ".join(titles)),
            steps=steps_of(code, body[0]) if body else (),
            effects=code.run(body),
            setups=[
                Setup(place_of(file, hook), steps_of(code, visit))
                for hook, visit in over
                if hook.name == "beforeEach"
            ],
            background=code.run(visit for _, visit in over),
            skip=skip_in_code(file, off, [off.args[0]]) if off else None,
            is_empty=len(call.args) == 1 or bool(body and _is_empty(body[0].function)),
        )


def steps_of(code: Codebase, visit: Visit) -> tuple[Step, ...]:
    """The statements that wait or do something. A `test.step` is one, whatever it holds."""
    function, context = visit
    file = code.file(context.module)
    own: dict[Call, list[Effect]] = {}
    for effect in code.effects_in(file).get(function, ()):
        own.setdefault(effect.call, []).append(effect)
    steps = []
    for statement in _statements(function.statements):
        calls = [call for call in file.calls_within(statement) if call.function is function]
        effects = (
            *(effect for call in calls for effect in own.get(call, ())),
            *code.run([each for call in calls for each in code.visits(call, context)]),
        )
        end = min(statement.end, statement.start + _STEP_BYTES)
        text = file.source.slice(Span(statement.start, end))
        if effects or text.startswith("await"):
            kinds = {effect.kind for effect in effects}
            checks = not kinds.isdisjoint(ASSERTIONS) and kinds.isdisjoint(_ACTS)
            steps.append(Step(place_of(file, statement), text, effects, checks))
    return tuple(steps)


def fixture_visits(code: Codebase, layers: tuple[Layer, ...], users: list[Visit]) -> list[Visit]:
    """The fixtures that these functions ask for, those that these need, and the automatic ones."""
    names = [name for visit in users for name in _asked_for(visit.function)]
    names += [
        entry.name
        for layer in layers
        if isinstance(layer.definitions, ObjectValue)
        for entry in layer.definitions.node.items
        if isinstance(entry, Property) and _is_automatic(entry.value)
    ]
    visits, seen = [], set()
    for name in names:
        if name not in seen:
            seen.add(name)
            if found := fixture_function(code.project.resolver, Fixtures(layers), name):
                visits.append(_visit(found))
                names += _asked_for(found.node)
    return visits


def _asked_for(function: Function) -> list[str]:
    first = function.params[0] if function.params else []
    return [str(binding.path[0]) for binding in first if binding.path]


def _is_automatic(definition: Node) -> bool:
    options = definition.items[1:] if isinstance(definition, ArrayLiteral) else []
    return any(
        isinstance(node, Property) and node.name == "auto" for one in options for node in one.walk()
    )


def _visit(body: Closure) -> Visit:
    return Visit(body.node, body.context)


def _statements(statements: Sequence[Node]) -> Iterator[Node]:
    for statement in statements:
        if isinstance(statement, Try) and isinstance(statement.body, Block):
            yield from _statements(statement.body.items)
        else:
            yield statement


def _is_empty(function: Function) -> bool:
    """It does nothing, or only logs."""
    receivers = (call.receiver for call in function.calls)
    only_logs = all(isinstance(each, Name) and each.name == "console" for each in receivers)
    return only_logs and not (function.awaits or function.throws or function.inner)


def _tags(file: SuiteFile, declaration: Declaration) -> list[str]:
    details = declaration.details.walk() if declaration.details else ()
    texts = [node.value for node in details if isinstance(node, Text) and node.value[:1] == "@"]
    return _TAG.findall(" ".join((declaration.title, *texts)))


def _skip(file: SuiteFile, test: Test) -> Skip | None:
    declarations = file.declarations
    if not declarations.is_skipped(test):
        return None
    scopes = (test, *reversed(test.describes))
    about = [node for node in (test.title_node, test.details) if node]
    for scope in scopes:
        if not set(scope.path).isdisjoint(SKIPS):
            more = [node for node in (scope.title_node, scope.details) if node]
            return skip_in_code(file, scope.call, [*more, *about])
    holders = {None, *(each.function for each in (*scopes, *declarations.hooks_over(test)))}
    for modifier in declarations.modifiers:
        if modifier.is_unconditional_skip and modifier.call.function in holders:
            return skip_in_code(file, modifier.call, about, modifier.call.args)
    return skip_in_code(file, test.call, about)


def _mocha_word(call: Call) -> str:
    """`it` for `it(…)`, `it.skip(…)` and `it.only(…)`."""
    head = call.callee
    if isinstance(head, Member) and head.name in ("skip", "only"):
        head = head.object
    is_mochas = isinstance(head, Name) and (head.binding is None or head.binding.imported)
    return head.name if isinstance(head, Name) and is_mochas and call.args else ""


def _title(file: SuiteFile, node: Node) -> str:
    return node.value if isinstance(node, Text) else file.source.slice(node).strip("`")
