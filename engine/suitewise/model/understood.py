"""How much of a spec is understood, and what hides the rest."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.findings import Understood, Unresolved
from suitewise.model.declarations import Describe
from suitewise.resolve import playwright
from suitewise.resolve.calls import matcher_result
from suitewise.resolve.exports import locate
from suitewise.resolve.modules import Module
from suitewise.resolve.specifiers import is_node_module
from suitewise.resolve.values import (
    ApiMethod,
    Closure,
    Expectation,
    External,
    TestApi,
    Value,
    alternatives,
    is_known,
)
from suitewise.resolve.worlds import is_cucumber
from suitewise.syntax.modules import specifier_of
from suitewise.syntax.nodes import Await, Call, Function, Group, Member, Name, Node, Template, Text
from suitewise.syntax.scopes import Binding

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_MAX_VARIABLES = 8
_LONGEST_NAME = 60


class _Origin(NamedTuple):
    """The first thing on the way to a call that is not known."""

    kind: str
    name: str
    node: Node
    module: Module


def understood(file: "SuiteFile") -> Understood:
    """Counts the awaited calls of a file of tests or Gherkin steps, apart from browser code."""
    if not (file.tests or file.unknown_tests or file.has_unknown_test or _defines_steps(file)):
        return Understood()
    calls = [
        call for call in file.calls if type(call.parent) is Await and not file.in_browser(call)
    ]
    origins = [
        _origin(file, call.callee) for call in calls if not _is_resolved(file, file.callee(call))
    ]
    first = {origin[:2]: origin for origin in reversed(origins)}
    unresolved = (
        Unresolved(kind, name, module.path, module.script.source.line_of(node.start), count)
        for key, count in Counter(origin[:2] for origin in origins).items()
        for kind, name, node, module in [first[key]]
    )
    return Understood(len(calls), len(calls) - len(origins), tuple(unresolved))


def unknown_tests(file: "SuiteFile") -> list[Call]:
    """The calls that are written like a test, and cannot be followed to Playwright's `test`."""
    return [
        call
        for call in file.calls
        if len(call.args) > 1 and _is_written_like_a_test(call) and _is_left_out(file, call)
    ]


def gaps(file: "SuiteFile") -> Iterator[str]:
    """Why a file that was read in full is still not understood in full."""
    if (calls := file.unknown_tests) and not file.partial_reason:
        name, line = _written(file, calls[0].callee), file.source.line_of(calls[0].start)
        yield (
            f"`{name}` on line {line} cannot be followed to Playwright's `test`,"
            " so its tests are not known"
        )
    missing: dict[str, Binding] = {}
    for binding in file.module.contents.scope.names.values():
        if (specifier := specifier_of(binding)) and _leads_nowhere(file, binding, specifier):
            missing.setdefault(specifier, binding)
    if places := [
        f"`{binding.name}` from '{specifier}' on line {file.source.line_of(binding.node.start)}"
        for specifier, binding in missing.items()
    ]:
        subject = "imports lead" if len(places) > 1 else "an import leads"
        yield f"{subject} nowhere: {', '.join(places)}"


def _leads_nowhere(file: "SuiteFile", binding: Binding, specifier: str) -> bool:
    modules = file.resolver.modules
    if "node_modules/" in specifier or not modules.specifiers.is_local(specifier, file.path):
        return False
    target = modules.target(specifier, file.path)
    if target.path is None:
        # Data and styles are no scripts, and so are never found.
        stems = (os.path.splitext(path)[0].partition("?")[0] for path in target.looked_at)
        return target.package is None and not any(map(modules.files.is_file, stems))
    # What is called has been followed already, so this reads no more files.
    if not (binding.imported and any(map(_is_called, binding.reads))):
        return False
    is_unknown = not is_known(file.value(binding.node))
    return is_unknown and locate(modules, file.path, binding.imported) is None


def _is_called(node: Node) -> bool:
    while isinstance(node.parent, Member) and node.parent.object is node:
        node = node.parent
    return isinstance(node.parent, Call) and node.parent.callee is node


def _defines_steps(file: "SuiteFile") -> bool:
    return any(is_cucumber(callee) for _, callee in file.calls_of(External)) or any(
        playwright.BDD in callee.path[:-1] for _, callee in file.calls_of(TestApi)
    )


def _is_written_like_a_test(call: Call) -> bool:
    """A title, and an async function that takes fixtures, while the file is being loaded."""
    body = call.args[-1]
    if not (type(body) is Function and body.is_async and type(call.args[0]) in (Text, Template)):
        return False
    if call.function and any(outer.is_async for outer in call.function.outward()):
        return False
    return bool(body.patterns) and isinstance(body.patterns[0], Group)


def _is_left_out(file: "SuiteFile", call: Call) -> bool:
    callee = file.callee(call)
    if isinstance(callee, (TestApi, ApiMethod)) or is_cucumber(callee):
        return False
    declarations = file.declarations
    if any(not isinstance(each, Describe) for each in declarations.around(call)):
        return False
    return not any(map(declarations.of_call, file.calls_within(call)))


def _is_resolved(file: "SuiteFile", value: Value) -> bool:
    for each in alternatives(value):
        if type(each) is External:
            is_global = not each.package and each.path[0] in wordlists.STANDARD_GLOBALS
            if not (is_global or is_node_module(each.package)):
                return False
        elif type(each) is Expectation and each.matcher:
            if not is_known(matcher_result(file.resolver, each)):
                return False
        elif not is_known(each):
            return False
    return True


def _origin(file: "SuiteFile", node: Node, variables: int = 0) -> _Origin:
    """`node` is an expression that is not resolved."""
    while isinstance(node, (Await, Call, Member)):
        inner = node.children()[0]
        assert inner is not None
        value = file.value(inner)
        if isinstance(node, Await) or not _is_resolved(file, value):
            node = inner
        elif isinstance(node, Member):
            if type(value) is Expectation:
                return _Origin("matcher", node.name, node, file.module)
            return _Origin("member", _written(file, node), node, file.module)
        elif type(value) is Closure:
            return _Origin("result of", f"{node.name}()", value.node, value.context.module)
        else:
            return _Origin("result of", f"{node.name}()", node, file.module)
    if not isinstance(node, Name):
        return _Origin("value", _written(file, node), node, file.module)
    binding = node.binding
    if binding is None:
        return _Origin("global", node.name, node, file.module)
    kind = "variable"
    if specifier_of(binding):
        kind = "import"
    elif binding.kind == "param":
        taker = binding.function.parent if binding.function else None
        if isinstance(taker, Call) and not _is_resolved(file, file.callee(taker)):
            return _origin(file, taker.callee, variables + 1)
        declaration = file.declarations.of_function(binding.function)
        kind = "fixture" if declaration and binding.path and not binding.index else "parameter"
    elif variables < _MAX_VARIABLES:
        for given in (binding.value, *(write.value for write in binding.writes)):
            if given and not _is_resolved(file, file.value(given)):
                return _origin(file, given, variables + 1)
    name = binding.path[0] if kind == "fixture" else binding.name
    return _Origin(kind, str(name), binding.node, file.module)


def _written(file: "SuiteFile", node: Node) -> str:
    """The names that lead to an expression. Its arguments and keys may hold a password."""
    parts = []
    while isinstance(node, (Call, Member)):
        if isinstance(node, Call):
            parts.append("()")
        else:
            parts.append("[…]" if node.index else f".{node.name}")
        node = node.callee if isinstance(node, Call) else node.object
    is_this = file.source.data.startswith(b"this", node.start)
    head = node.name if isinstance(node, Name) else "this" if is_this else "(…)"
    text = head + "".join(reversed(parts))
    return text if len(text) <= _LONGEST_NAME else f"…{text[-_LONGEST_NAME:]}"
