"""The changed copies of the suite's files that a run is given. Each line stays where it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from suitewise.model.file import SuiteFile
from suitewise.model.operations import Site
from suitewise.model.steps import Step
from suitewise.resolve.modules import Module
from suitewise.rule import Change
from suitewise.runs.probed import Replacement
from suitewise.runs.replacing import replacing, sleep_statement
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Call, Node, ObjectLiteral

_PRELOAD = "globalThis.__suitewise"


class Sources:
    """Collects the changes for one run."""

    def __init__(self) -> None:
        self._changes: dict[Module, dict[Change, None]] = defaultdict(dict)

    def watch_sleep(self, file: SuiteFile, sleep: Call, number: int) -> None:
        self._wrap(Site(sleep, file.module), f"slept({number}, async () => ")

    def replace_sleep(
        self, file: SuiteFile, sleep: Call, number: int, wait: Replacement | None
    ) -> None:
        """With the very code of the fix, after a call that shows that this copy ran."""
        statement = sleep_statement(sleep)
        assert statement is not None
        end = statement.start if wait else statement.end
        changes = [Change(statement.start, end, f";{_PRELOAD}.replaced({number});")]
        for start, end, text in replacing(file, sleep, wait) if wait else ():
            flat = re.sub(r"\s*\n\s*", " ", text)
            changes.append(Change(start, end, f";{flat};" if start == end else flat))
        self._changes[file.module].update(dict.fromkeys(changes))

    def grow_limits(self, config: Module | None, steps: Iterable[Step]) -> None:
        """Those of the config, and each `timeout` that is written at a step."""
        exports = config.contents.exports if config else {}
        exported = exports.get(WHOLE_MODULE) or exports.get("default")
        if config and isinstance(exported, Node):
            self._wrap(Site(exported, config), "withGrownLimits(")
        for site in dict.fromkeys(each for step in steps for each in _limits_of(step)):
            self._wrap(site, "grown(")

    def texts(self) -> Mapping[str, bytes]:
        return {module.path: _changed(module, each) for module, each in self._changes.items()}

    def _wrap(self, site: Site, opening: str) -> None:
        start, end = (span := site.module.script.outer_span(site.node)).start, span.end
        changes = Change(start, start, f"{_PRELOAD}.{opening}"), Change(end, end, ")")
        self._changes[site.module].update(dict.fromkeys(changes))


def _limits_of(step: Step) -> Iterator[Site]:
    """A trial click is meant to run out of time."""
    assertion = step.operation.assertion
    for arg in (*step.call.args, *(assertion.expect.args[1:] if assertion else ())):
        if isinstance(arg, ObjectLiteral) and not arg.get("trial"):
            is_expected_value = assertion and arg is assertion.expected and assertion.compares_once
            limit = None if is_expected_value else arg.get("timeout")
            if limit and limit.value.start > limit.start:
                yield Site(limit.value, step.site.module)


def _changed(module: Module, changes: Iterable[Change]) -> bytes:
    data, parts, done = module.script.source.data, [], 0
    for start, end, text in sorted(changes, key=lambda change: change[:2]):
        parts += [data[done:start], text.encode(), b"\n" * data.count(b"\n", start, end)]
        done = end
    return b"".join([*parts, data[done:]])
