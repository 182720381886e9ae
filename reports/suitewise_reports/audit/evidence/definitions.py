"""Step definitions and hooks, of Cucumber and of playwright-bdd."""

import re
from typing import NamedTuple

from suitewise.findings import Skipped
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Visit
from suitewise.resolve.values import Closure, Layer, TestApi
from suitewise.syntax.nodes import Call, Constant, Text
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.patterns import Pattern, from_expression, from_literal

MAY_DEFINE_STEPS = re.compile(
    rb"\b(?:Given|When|Then|defineStep|Step|Before(?:Scenario)?|After(?:Scenario|Step)?)\s*[(<]"
)
_STEPS = ("Given", "When", "Then", "And", "But", "Step", "defineStep")
_BEFORE = ("Before", "BeforeScenario")
_AFTER = ("After", "AfterScenario", "AfterStep")
_MOST_TIMEOUTS = 10


class Definition(NamedTuple):
    """A hook with `is_tagged` runs for some scenarios only."""

    place: Place
    body: Visit
    layers: tuple[Layer, ...]
    is_tagged: bool = False

    def holds(self, place: Place) -> bool:
        function, module = self.body.site
        first, last = map(module.script.source.line_of, (function.start, function.end))
        return place.path == module.path and first <= place.line <= last


class Definitions:
    """With `is_complete`, a step that matches none of them is known to be undefined."""

    def __init__(self) -> None:
        self.steps: dict[Definition, Pattern] = {}
        self.before: list[Definition] = []
        self.after: list[Definition] = []
        self.paths: set[str] = set()
        self.skipped: list[Skipped] = []
        self._timeouts = 0
        self._found: dict[str, Definition | None] = {}

    @property
    def is_complete(self) -> bool:
        return bool(self.steps) and not self.skipped

    def read(self, file: SuiteFile) -> None:
        for call in file.calls:
            if call.name not in (*_STEPS, *_BEFORE, *_AFTER) or not call.args:
                continue
            if (body := _body(file, call)) is None:
                continue
            callee = file.callee(call)
            layers = callee.layers if isinstance(callee, TestApi) else ()
            definition = Definition(place_of(file, call), body, layers)
            self.paths.add(file.path)
            if call.name in _STEPS:
                self._add_step(file, call, definition)
            else:
                hooks = self.before if call.name in _BEFORE else self.after
                hooks.append(definition._replace(is_tagged=len(call.args) > 1))

    def find(self, text: str) -> Definition | None:
        if text not in self._found:
            likely = [each for each, pattern in self.steps.items() if pattern.word in text]
            self._found[text] = next((each for each in likely if self._matches(each, text)), None)
        return self._found[text]

    def _add_step(self, file: SuiteFile, call: Call, definition: Definition) -> None:
        written = file.literals(call.args[0]).sole
        node, pattern = written.node if written else None, None
        if isinstance(node, Text):
            pattern = from_expression(node.value)
        elif isinstance(node, Constant) and node.word.startswith("/"):
            pattern = from_literal(node.word)
        if pattern:
            self.steps[definition] = pattern
        else:
            self._give_up(definition, "was not understood")

    def _matches(self, definition: Definition, text: str) -> bool:
        if self._timeouts >= _MOST_TIMEOUTS:
            return False
        try:
            return self.steps[definition].matches(text)
        except TimeoutError:
            self._timeouts += 1
            del self.steps[definition]
            is_last = self._timeouts == _MOST_TIMEOUTS
            self._give_up(definition, "is too slow" + "; no more steps were matched" * is_last)
            return False

    def _give_up(self, definition: Definition, why: str) -> None:
        path, line, _ = definition.place
        self.skipped.append(Skipped(path, f"the step pattern on line {line} {why}", partly=True))


def _body(file: SuiteFile, call: Call) -> Visit | None:
    body = file.value(call.args[-1])
    if isinstance(body, Closure):
        return Visit.of(body)
    if file.source.data[call.start - 1 : call.start] != b"@":
        return None
    # A decorator, on the method that follows it.
    methods = (each for each in file.module.contents.functions if each.owner)
    method = next((each for each in methods if each.start >= call.end), None)
    return Visit(method, file.module.root) if method else None
