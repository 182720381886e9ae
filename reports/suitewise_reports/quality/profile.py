"""A scenario or a Playwright test, reduced to what the rubric compares."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from suitewise.quality.field import QualityField
from suitewise.quality.formula import Grades


class Aspect(StrEnum):
    """In the order in which the rubric judges overlap."""

    FIXTURE = "fixture"
    ROUTE = "route"
    MODE = "mode"
    ASSERTIONS = "assertions"


class Secret(str):
    """A value that may be compared but never shown."""


class Code(str):
    """A value that is no string: a number, a pattern, a property's name."""


class Step(NamedTuple):
    """Equal steps have equal `identity`. `form` is the step with its `values` taken out.

    A step with no aspect only passes time or takes notes. A mode has a `label` to show. One that
    `is_passive` only reads or waits.
    """

    identity: str
    aspects: tuple[Aspect, ...]
    form: str
    values: tuple[str, ...]
    label: str = ""
    is_passive: bool = False


class Profile:
    """One test of either kind, as the `quality` commands list and compare it.

    `setting` is what it runs in, apart from its own steps: its fixtures and modes. `line` is None
    for a scenario; `lines` run from the comments above a Playwright test to its end.
    `field_problem` says why the field is an error, and `steps_problem` why the steps cannot be
    compared.
    """

    def __init__(
        self,
        path: str,
        line: int | None,
        title: str,
        steps: Sequence[Step],
        setting: Sequence[Step],
        field: QualityField | None,
        field_problem: str | None = None,
        steps_problem: str | None = None,
        lines: range = range(0),
        full_title: str = "",
        runs: bool = True,
    ) -> None:
        self.path = path
        self.line = line
        self.lines = lines
        self.title = title
        self.full_title = full_title or title
        self.runs = runs
        self.steps = steps
        self.setting = setting
        self.field = field
        self.note = (field and field.note) or ""
        self.field_problem = field_problem
        self.steps_problem = steps_problem
        self.sequence = tuple(step.identity for step in steps)
        self.identities = frozenset(self.sequence)
        self._aspects: dict[Aspect, frozenset[str]] = {}

    @property
    def place(self) -> tuple[str, int]:
        return self.path, self.line or 0

    @property
    def has_comparable_steps(self) -> bool:
        return bool(self.steps) and not self.steps_problem

    @property
    def grades(self) -> Grades | None:
        """None unless it is scored, and its field is no error."""
        return self.field.grades if self.field and not self.field_problem else None

    def of(self, aspect: Aspect) -> frozenset[str]:
        if aspect not in self._aspects:
            parts = (*self.setting, *self.steps)
            self._aspects[aspect] = frozenset(p.identity for p in parts if aspect in p.aspects)
        return self._aspects[aspect]
