"""Cucumber's world: the `this` of its steps and hooks.

Cucumber loads every file of a suite by itself, so no import leads from a step to the world's class
or to the hook that fills it. They are looked for in the folders around the step.
"""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise.config.settings import DEFAULT_EXCLUDE
from suitewise.files.base import ancestors
from suitewise.patterns import pattern
from suitewise.resolve.additions import written_member
from suitewise.resolve.modules import Module, Modules
from suitewise.resolve.values import (
    NOTHING,
    UNKNOWN,
    ClassValue,
    External,
    Instance,
    Value,
    World,
    is_known,
    join,
    maybe,
)
from suitewise.syntax.nodes import Call, Function, Node, This
from suitewise.syntax.scopes import uses_of
from suitewise.syntax.suffixes import is_script

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_PACKAGES = ("@cucumber/cucumber", "cucumber")
_RUN_ON_THE_WORLD = frozenset(
    "Given When Then defineStep Before After BeforeStep AfterStep setWorldConstructor".split()
)
_IMPORTS_CUCUMBER = pattern(rb"""cucumber['"]""")


def is_world_export(package: str, name: str) -> bool:
    """Arrow functions have no `this`, and import the world."""
    return name == "world" and package in _PACKAGES


def imports_cucumber(data: bytes) -> bool:
    return b"cucumber" in data and _IMPORTS_CUCUMBER.search(data) is not None


def is_cucumber(value: Value) -> bool:
    return type(value) is External and value.package in _PACKAGES


def is_step(resolver: "Resolver", function: Function, module: Module) -> bool:
    """Whether Cucumber calls it with the world as `this`."""
    for use in uses_of(function):
        call = use.parent
        if isinstance(call, Call) and use in call.args:
            callee = resolver.value(call.callee, module.root)
            path = callee.path if type(callee) is External and is_cucumber(callee) else ()
            if path and path[-1] in _RUN_ON_THE_WORLD:
                return True
    return False


def member(resolver: "Resolver", world: World, name: str) -> Value:
    """By the type that the step gives it, by the world's class, or by what steps put on it."""
    declared = resolver.member(world.declared, name)
    if is_known(declared) and type(declared) is not External:
        return declared
    modules, steps = resolver.modules, world.module
    paths = steps.root.fact(_support_code, _support_code, modules, steps.path)
    support = list(filter(None, map(modules.load_if_readable, paths)))
    values = [value for module in support for value in _members_in(resolver, module, name)]
    found = join(values or [UNKNOWN])
    return maybe(found) if is_known(found) else UNKNOWN


def _members_in(resolver: "Resolver", module: Module, name: str) -> Iterator[Value]:
    for call in module.script.calls_by_name.get("setWorldConstructor", ()):
        given = resolver.value(call.args[0], module.root) if call.args else NOTHING
        if isinstance(given, ClassValue):
            # A field that is only declared there says nothing against the steps.
            value = resolver.member(Instance(given), name)
            if is_known(value) and type(value) is not External:
                yield value
    for assigned in module.root.fact(_writes, _writes, resolver, module).get(name, ()):
        yield resolver.value(assigned, module.root)


def _writes(resolver: "Resolver", module: Module) -> dict[str, list[Node]]:
    """What a file's steps and hooks assign to each member of `this`."""
    found: dict[str, list[Node]] = {}
    for node in module.script.root.walk():
        if isinstance(node, This) and node.holder and (write := written_member(node)):
            if is_step(resolver, node.holder, module):
                found.setdefault(write[0], []).append(write[1])
    return found


def _support_code(modules: Modules, path: str) -> list[str]:
    """Upward to the first folder that has a world's class, and at most to the package's root."""
    files, root = modules.files, modules.specifiers.root
    texts: dict[str, bytes] = {}
    for folder in ancestors(os.path.dirname(path)):
        for each in files.walk(folder, _is_left_out):
            if each not in texts and is_script(each):
                data = files.data(each)
                texts[each] = data if imports_cucumber(data) else b""
        is_top = files.is_file(os.path.join(folder, "package.json")) or not folder.startswith(
            os.path.join(root, "")
        )
        if is_top or any(b"setWorldConstructor(" in data for data in texts.values()):
            break
    modules.note_need(path, texts)
    return sorted(each for each, data in texts.items() if data)


def _is_left_out(folder: str) -> bool:
    return os.path.basename(folder) in DEFAULT_EXCLUDE
