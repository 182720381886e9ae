"""Finds the variables through which one test depends on another."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.model.accesses import Access, accesses_by_owner, changes_of, may_change
from suitewise.model.declarations import Describe, Hook
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.syntax.nodes import Call, Loop, Name, Node
from suitewise.syntax.scopes import Binding


class SharedVariable(NamedTuple):
    """A variable that `reader` needs from `writer`, which may be its own run before.

    One that `is_written_later` reaches the reader only if the tests change places.
    """

    declared: Name
    writer: Test
    reader: Test
    is_written_later: bool = False


def shared_variables(file: SuiteFile) -> Iterator[SharedVariable]:
    for binding in file.module.contents.bindings if file.tests else ():
        if may_change(binding) and _outlives_a_test(file, binding):
            if found := _shared(file, binding):
                yield found


def _outlives_a_test(file: SuiteFile, binding: Binding) -> bool:
    around = list(file.declarations.around(binding.node))
    if not all(isinstance(each, Describe) for each in around):
        return False
    return not (around and file.declarations.serial_scopes(around[0]))


def _shared(file: SuiteFile, binding: Binding) -> SharedVariable | None:
    if not any(_may_be_in_a_test(file, target) for target in changes_of(binding)):
        return None
    accesses = accesses_by_owner(file, binding)
    resets = [
        hook
        for hook, own in accesses.items()
        if isinstance(hook, Hook) and any(access.resets for access in own)
    ]
    tests = [test for test in accesses if isinstance(test, Test) and test.runs]
    writers = [
        (test, {access.key for access in accesses[test] if access.writes})
        for test in tests
        if not _hooks_over(test, resets, "afterEach")
    ]
    writers = [(test, keys) for test, keys in writers if keys]
    backwards = None
    for reader in tests:
        if _hooks_over(reader, resets, "beforeEach"):
            continue
        needed = _read_before_assigned(accesses[reader])
        over_it = _hooks_over(reader, resets, "beforeAll")
        for writer, keys in writers if needed else ():
            # The reader's own group gives it a value, after any test outside has run.
            if not over_it.issubset(writer.hooks):
                continue
            if "" in keys or "" in needed or not keys.isdisjoint(needed):
                if writer.call.start < reader.call.start or _repeat(writer, reader, binding):
                    return SharedVariable(binding.node, writer, reader)
                if writer is not reader and backwards is None:
                    backwards = SharedVariable(binding.node, writer, reader, is_written_later=True)
    return backwards


def _may_be_in_a_test(file: SuiteFile, node: Node) -> bool:
    """Most shared variables are written by hooks alone, and need no closer look."""
    return not isinstance(next(file.declarations.around(node), None), Hook)


def _hooks_over(test: Test, among: list[Hook], kind: str) -> set[Hook]:
    return {hook for hook in among if hook.kind == kind and hook in test.hooks}


def _read_before_assigned(accesses: list[Access]) -> set[str]:
    assigned: set[str] = set()
    needed: set[str] = set()
    has_written = False
    for access in accesses:
        has_written |= access.writes
        if access.resets:
            assigned.add(access.key)
        # A test that has put an item in looks for that one, say to strike it off a clean-up list.
        elif not (access.writes or (access.looks_up and has_written)):
            is_own = not assigned.isdisjoint(("", access.key)) if access.key else bool(assigned)
            needed.update(() if is_own else (access.key,))
    return needed


def _repeat(writer: Test, reader: Test, binding: Binding) -> bool:
    """Whether one loop declares both, time after time."""
    return any(
        (isinstance(node, Loop) or (isinstance(node, Call) and node.name == "forEach"))
        and node.contains(writer.call)
        and not node.contains(binding.node)
        for node in reader.call.ancestors()
    )
