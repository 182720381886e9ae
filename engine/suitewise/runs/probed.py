"""What `suitewise probe` has learned: the records of `probes.json`.

Paths are relative to the config's folder, with `/`. Steps and calls go by their addresses.
"""

from typing import NamedTuple

from suitewise.runs.known_tests import KnownTest


class Replacement(NamedTuple):
    """The wait that takes a sleep's place. `what` says in words what `code` waits for.

    With `starts`, it is started that many statements earlier, and kept in the variable `name`.
    """

    what: str
    code: str
    starts: int = 0
    name: str = ""


class Race(NamedTuple):
    """A step that did not wait for `request`, or with none, for a slower browser."""

    step: str
    request: str | None = None
    mend: Replacement | None = None


class ProbedTest(NamedTuple):
    """What the probes stored of a test.

    `probes` are those that came to a result. `hollow` is the action that it passes without.
    """

    test: KnownTest
    probes: tuple[str, ...] = ()
    race: Race | None = None
    hollow: str | None = None


class ProvenSleep(NamedTuple):
    """A sleep that `tests` passed without. `untried` more tests reach it."""

    path: str
    call: str
    tests: tuple[KnownTest, ...]
    replacement: Replacement | None = None
    untried: int = 0


class Probes(NamedTuple):
    tests: tuple[ProbedTest, ...] = ()
    sleeps: tuple[ProvenSleep, ...] = ()
