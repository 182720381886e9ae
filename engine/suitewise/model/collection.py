"""Collects what a file declares, as Playwright would on loading it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise.membership.options import Options
from suitewise.model.declarations import Declaration, Describe, Hook, Modifier
from suitewise.model.tests import Test
from suitewise.model.wrappers import Wrapped, declares, wrapped
from suitewise.resolve.playwright import HOOKS
from suitewise.resolve.values import UNKNOWN, Closure, ExpectApi, Expectation, Merged, TestApi
from suitewise.syntax.nodes import Call, Function, Name, Node, ObjectLiteral, Spread
from suitewise.syntax.scopes import REST

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_TEST_PATHS = ((), ("only",), ("fail", "only"))
_TEST_OR_MODIFIER_PATHS = (("skip",), ("fixme",), ("fail",))


class Declarations:
    """A file's tests, describes, hooks and modifiers, in order, and how they are nested.

    `switched_off` has the call that skips a test, a describe or, under None, the whole file.
    """

    def __init__(self, file: "SuiteFile") -> None:
        self._file = file
        self.tests: list[Test] = []
        self.describes: list[Describe] = []
        self.hooks: list[Hook] = []
        self.modifiers: list[Modifier] = []
        through = dict(_wrapped_declarations(file))
        calls = [*file.calls_of(TestApi), *((call, each.api) for call, each in through.items())]
        for call, api in sorted(calls, key=lambda found: found[0].start):
            if not _hands_on(call, api):
                self._add(call, api, through.get(call))
        declared = (*self.describes, *self.hooks, *self.tests)
        self._by_function = {each.function: each for each in declared if each.function}
        self._by_call = {each.call: each for each in declared}
        for each in declared:
            # Lexical nesting only, so that a describe that calls itself has no cycle of parents.
            around = (d for d in self.around(each.call) if d.call.contains(each.call))
            each.parent = next(
                (d for d in around if isinstance(d, Describe) and d is not each), None
            )
        self._serial = {scope for scope, _ in self.serial_marks()}
        self._hooks_in: dict[Declaration | None, list[Hook]] = {}
        for hook in self.hooks:
            self._hooks_in.setdefault(hook.parent, []).append(hook)
        self.switched_off: dict[Declaration | None, Call] = {
            each: each.call for each in declared if each.says_skip
        }
        for modifier in self.modifiers:
            if modifier.switches_off:
                self._switch_off(modifier.call)

    def around(self, node: Node) -> Iterator[Declaration]:
        """The tests, hooks and describes whose callbacks hold a node, innermost first."""
        inner = node.function if isinstance(node, Call) else node.enclosing_function()
        for function in inner.outward() if inner else ():
            if function in self._by_function:
                yield self._by_function[function]

    def of_function(self, function: Function | None) -> Declaration | None:
        return self._by_function.get(function) if function else None

    def of_call(self, call: Call) -> Declaration | None:
        return self._by_call.get(call)

    def holders(self) -> set[Function]:
        """The functions that a test, a hook or a describe is declared in, however deep."""
        inner = {call.function for call in self._by_call}
        return {outer for each in inner if each for outer in each.outward()}

    def may_declare(self, call: Call) -> bool:
        """Whether it is a call of `test` or `expect`, leads to one of `test`, or is not known."""
        file = self._file
        if file.has_unknown_test or file.callee(call) is UNKNOWN:
            return True
        if call in self._by_call or isinstance(file.callee(call), (ExpectApi, Expectation)):
            return True
        pending = [file.callee(each) for each in file.calls_within(call)]
        seen: set[Function] = set()
        while pending:
            callee = pending.pop()
            if isinstance(callee, TestApi):
                return True
            if isinstance(callee, Closure) and callee.node not in seen:
                seen.add(callee.node)
                inside = (each for each in callee.node.walk() if isinstance(each, Call))
                root = callee.context.module.root
                pending += (file.resolver.value(each.callee, root) for each in inside)
        return False

    def hooks_over(self, declaration: Declaration) -> list[Hook]:
        scopes = (None, *declaration.describes)
        found = (hook for scope in scopes for hook in self._hooks_in.get(scope, ()))
        return sorted(found, key=lambda hook: hook.call.start)

    def group_settings(self) -> Iterator[tuple[Call, Options]]:
        """Each `test.describe.configure` call, with what it is given."""
        for call, path in self.modifiers:
            if path == ("describe", "configure") and call.args:
                yield call, Options.of_argument(self._file.resolver, self._file.module, call)

    def made_while_running(self) -> Iterator[tuple[Call, Declaration]]:
        """The declarations and settings in the body of a test or of a hook, each with that."""
        settings = (("use",), ("describe", "configure"))
        calls = (*self._by_call, *(each.call for each in self.modifiers if each.path in settings))
        for call in calls:
            if isinstance(owner := self.of_function(call.function), (Test, Hook)):
                yield call, owner

    def serial_marks(self) -> Iterator[tuple[Declaration | None, Node]]:
        """Each request for serial mode, after the describe that it is written in, if any."""
        yield from ((each, each.call.callee) for each in self.describes if "serial" in each.path)
        for call, path in self.modifiers:
            given = call.arg(0) if path == ("describe", "configure") else None
            if given and self._file.constant(given, "mode") == "serial":
                entry = given.get("mode") if isinstance(given, ObjectLiteral) else None
                yield next(self.around(call), None), entry or given

    def serial_scopes(self, declaration: Declaration) -> list[Declaration | None]:
        """The serial describes that it is or lies in, outermost first. None is the whole file."""
        scopes = (None, *declaration.describes, declaration)
        return [each for each in scopes if each in self._serial]

    def _switch_off(self, call: Call) -> None:
        """A skip in a hook that comes before the tests holds for all of them."""
        function, owner = call.function, self.of_function(call.function)
        if isinstance(owner, Hook) and owner.kind.startswith("before"):
            function, owner = owner.call.function, self.of_function(owner.call.function)
        if owner or function is None:
            self.switched_off.setdefault(owner, call)

    def _add(self, call: Call, api: TestApi, through: Wrapped | None) -> None:
        file, path, args = self._file, api.path, call.args
        if path[:1] == ("describe",) and "configure" not in path and args:
            self.describes.append(Describe(file, call, api, through))
        elif len(path) == 1 and path[0] in HOOKS and args:
            self.hooks.append(Hook(file, call, api))
        elif through or (
            len(args) > 1
            and (
                path in _TEST_PATHS
                or (path in _TEST_OR_MODIFIER_PATHS and isinstance(file.value(args[-1]), Closure))
            )
        ):
            self.tests.append(Test(file, call, api, through))
        elif path:
            self.modifiers.append(Modifier(call, path))


def _wrapped_declarations(file: "SuiteFile") -> Iterator[tuple[Call, Wrapped]]:
    for call, _ in (*file.calls_of(Closure), *file.calls_of(Merged)):
        # Tests are declared while a file is loaded, which awaits nothing.
        around = call.function.outward() if call.function else ()
        if len(call.args) > 1 and not any(each.is_async for each in around):
            if found := wrapped(file.resolver, call, file.module.root):
                yield call, found


def _hands_on(call: Call, api: TestApi) -> bool:
    """A wrapper's own call. The test is where its title and its body are written."""
    if not (call.args and declares(api)):
        return False
    title, body = call.args[0], call.args[-1]
    if isinstance(body, Spread):
        return _is_parameter(body.value)
    return title is not body and _is_parameter(body) and any(map(_is_parameter, title.walk()))


def _is_parameter(node: Node) -> bool:
    """Of a function that is not itself a callback, as that of a loop over a table of cases is."""
    binding = node.binding if isinstance(node, Name) else None
    if binding is None or binding.function is None or binding.kind != "param":
        return False
    taker = binding.function.parent
    is_callback = isinstance(taker, Call) and taker.name != "assign"
    return not is_callback and binding.path in ((), (REST,))
