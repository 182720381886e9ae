"""A test, whether it is written as a spec or as a Gherkin scenario."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from suitewise import wordlists
from suitewise.wordlists import spelled
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Effect, Kind, shared
from suitewise_reports.audit.evidence.location import Place


class Line(NamedTuple):
    """A Gherkin step, or a statement of a test. `text` is not masked, and is never shown."""

    place: Place
    text: str
    effects: tuple[Effect, ...]
    checks: bool
    is_defined: bool = True
    is_given: bool = False
    sleeps: bool = False

    def does(self, *kinds: Kind) -> bool:
        return any(effect.kind in kinds for effect in self.effects)

    def does_in_browser(self, kind: Kind) -> bool:
        return self.does(kind) and not self.is_by_api

    @property
    def is_by_api(self) -> bool:
        """Such a helper may still open a browser on some branch, to get a token."""
        return self.does(Kind.API_WRITE) and not wordlists.SIGN_IN.among(self.text)


class Setup(NamedTuple):
    """A hook that runs before each test, or a Background."""

    place: Place
    steps: tuple[Line, ...]


class Skip(NamedTuple):
    """`place` is the line that switches the test off."""

    place: Place
    reason: str
    ticket: str


@dataclass(eq=False, slots=True)
class Case:
    """A test or a scenario of any runner, as plain data that outlives its file's syntax tree.

    `effects` are its body's. `background` are those of all else that runs for it. One that does
    not run has none, and no steps.
    """

    path: str
    line: int
    title: str
    groups: Sequence[str]
    tags: Sequence[str]
    skip: Skip | None
    is_empty: bool
    steps: Sequence[Line] = ()
    effects: Sequence[Effect] = ()
    setups: Sequence[Setup] = ()
    background: Sequence[Effect] = ()
    can_fail: bool = True
    may_sign_in: bool = True
    is_collected: bool = True
    is_gherkin: bool = False
    is_english: bool = True
    examples: int = 1
    # The words of its title, groups, tags and file name.
    subject: str = field(init=False)
    _kinds: frozenset[Kind] = field(init=False, default=frozenset())

    def __post_init__(self) -> None:
        name = os.path.basename(self.path).partition(".")[0]
        self.subject = spelled(" ".join((self.title, *self.groups, *self.tags, name)))

    def learn(self, effects: Sequence[Effect], background: Sequence[Effect]) -> None:
        self.effects, self.background = effects, background
        self._kinds = shared(frozenset(each.kind for each in (*effects, *background)))

    @property
    def runs(self) -> bool:
        return self.is_collected and not (self.skip or self.is_empty)

    @property
    def place(self) -> Place:
        return Place(self.path, self.line, self.title)

    @property
    def prose(self) -> str:
        """Also the words of its steps, where these are sentences."""
        if not self.is_gherkin:
            return self.subject
        return spelled(" ".join((self.subject, *(step.text for step in self.steps))))

    @property
    def all_steps(self) -> list[Line]:
        return [*(step for setup in self.setups for step in setup.steps), *self.steps]

    def is_about(self, topic: wordlists.Words) -> bool:
        return topic.among_spelled(self.subject) is not None

    def where(self, *kinds: Kind) -> list[Place]:
        """Where it does one of these, in all that runs for it."""
        if self._kinds.isdisjoint(kinds):
            return []
        return [each.place for each in (*self.effects, *self.background) if each.kind in kinds]

    @property
    def assertions(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind in ASSERTIONS]

    @property
    def is_placeholder(self) -> bool:
        names = (self.title, *self.groups[: self.is_gherkin])
        is_named_so = any(spelled(name) in wordlists.PLACEHOLDERS for name in names)
        # In a to-do application, "todo" is a subject.
        return self.is_empty or (is_named_so and ("dummy" in self.subject or not self.assertions))

    @property
    def length(self) -> int:
        """In code, a run of assertions is one step, as one `Then` would be."""
        runs = sum(one.checks and two.checks for one, two in pairwise(self.steps))
        return len(self.steps) - (0 if self.is_gherkin else runs)

    @property
    def rounds(self) -> int:
        """How often it acts and then checks."""
        return sum(two.checks and not one.checks for one, two in pairwise(self.steps))

    @property
    def sign_in(self) -> Line | None:
        """The step that signs in through the UI, in a test of something else."""
        may_sign_in = self.is_gherkin or (self.may_sign_in and self.where(Kind.PASSWORD))
        if not may_sign_in or self.is_about_sign_in:
            return None
        named = any(wordlists.SIGN_IN.among(step.text) for step in self.all_steps)
        for step in self.all_steps:
            typed = (effect for effect in step.effects if effect.kind is Kind.PASSWORD)
            if any(effect.detail or named for effect in typed) and not step.is_by_api:
                return step
            said = "" if step.is_defined else spelled(step.text)
            is_by_form = wordlists.PASSWORDS.among(said) and " api" not in said
            if is_by_form and wordlists.SIGN_IN.among(said):
                return step
        return None

    @property
    def is_about_sign_in(self) -> bool:
        return self.is_about(wordlists.ABOUT_SIGN_IN)
