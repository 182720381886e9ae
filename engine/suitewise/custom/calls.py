"""Finds the calls that a custom rule names, by what they go to."""

import re
from collections.abc import Iterator, Sequence

from suitewise.config.settings import BadSetting
from suitewise.config.spelling import quoted, unknown
from suitewise.custom.finders import Finder, Found
from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.resolve.api_table import MEMBERS
from suitewise.resolve.playwright import HOOKS
from suitewise.resolve.values import (
    ApiMethod,
    ClassValue,
    Closure,
    ExpectApi,
    External,
    Instance,
    TestApi,
    Value,
    alternatives,
    callable_side,
)

_INTERFACES = {name.lower(): name for name in MEMBERS} | {"context": "BrowserContext"}
_OF_TEST: tuple[str, ...] = (
    *HOOKS,
    "*",
    "describe",
    "step",
    "use",
    "extend",
    "info",
    "setTimeout",
    "abort",
)
_OF_TEST += ("only", "skip", "fixme", "fail", "slow")


def by_call(given: Sequence[str]) -> Finder:
    wanted = set(map(_checked, given))

    def find(file: SuiteFile) -> Iterator[Found]:
        for call in file.calls:
            callees = map(callable_side, alternatives(file.callee(call)))
            # What may be a Page or a Locator is reported only if the rule names both.
            if all(not wanted.isdisjoint(_names(each)) for each in callees):
                declared = file.declarations.of_call(call)
                yield declared.head if declared else method_span(call), ()

    return find


def _names(callee: Value) -> Iterator[str]:
    """All that a rule may call it."""
    match callee:
        case ApiMethod():
            yield from (callee.name, f"{callee.owner}.{callee.name}", f"{callee.owner}.*")
        case TestApi():
            yield from (
                ".".join(("test", *callee.path)),
                ".".join(("test", *callee.path[:-1], "*")),
            )
        case ExpectApi():
            yield ".".join(filter(None, ("expect", callee.member or "soft" * callee.soft)))
        case ClassValue():
            yield callee.node.name
        case Closure():
            function = callee.node
            name = function.name or (function.binding.name if function.binding else "")
            yield name
            classes = [function.owner] if function.owner else []
            if isinstance(callee.this, Instance) and classes:
                classes.append(callee.this.of.node)
            for each in classes:
                yield from (f"{each.name}.{name}", f"{each.name}.*")
        case External():
            path = [part for part in callee.path if part != "default"]
            whole = [callee.package, *path] if callee.package else path
            yield from (".".join(path), ".".join(whole), ".".join((*whole[:-1], "*")))


def _checked(name: str) -> str:
    """One of Playwright's that is misspelt would quietly match nothing."""
    if not re.fullmatch(r"[\w$#@/-]+(?:\.[\w$#]+)*(?:\.\*)?", name):
        raise BadSetting("call", f'{quoted(name)} is no name, as "Page.getByTitle" is')
    owner, _, method = name.partition(".")
    interface = _INTERFACES.get(owner.lower())
    if owner == "test" and method and method.partition(".")[0] not in _OF_TEST:
        raise BadSetting("call", unknown("method", name, (f"test.{each}" for each in _OF_TEST)))
    if not method or interface is None or owner == "test":
        return name
    members = MEMBERS[interface]
    if method != "*" and method not in members and owner == interface:
        methods = [f"{interface}.{each}" for each in members]
        raise BadSetting("call", unknown("method", name, methods))
    if owner != interface and method in members:
        raise BadSetting("call", unknown("method", name, [f"{interface}.{method}"]))
    return name
