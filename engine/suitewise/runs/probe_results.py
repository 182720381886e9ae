"""Brings the stored results of probes back to the code, for as long as that is unchanged."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.model.operations import Site
from suitewise.model.steps import Step
from suitewise.model.tests import Test
from suitewise.rule import Change
from suitewise.runs.fingerprints import call_address, step_with
from suitewise.runs.known_tests import entry_for, is_unchanged, stored_path
from suitewise.runs.probed import ProbedTest, Probes, ProvenSleep
from suitewise.runs.replacing import replacing, waiting_before
from suitewise.syntax.nodes import Call


class SeenRace(NamedTuple):
    """A race that a probe saw.

    `call` leads to `step`, and lies in the test's file. `changes` wait for the request.
    """

    test: Test
    step: Step
    call: Call
    request: str | None
    changes: tuple[Change, ...]


class SkippedAction(NamedTuple):
    test: Test
    step: Step
    call: Call


class NeedlessSleep(NamedTuple):
    """A sleep that a probe could do without.

    `what` is waited for in its place; with none, it is dropped.
    """

    call: Call
    what: str | None
    tried: int
    untried: int
    changes: tuple[Change, ...]


def races(file: SuiteFile, folder: str, probes: Probes) -> Iterator[SeenRace]:
    for test, entry in _entries(file, folder, [each for each in probes.tests if each.race]):
        if (race := entry.race) and (step := step_with(test, race.step)):
            call = call_in(test, step)
            changes = waiting_before(file, call, race.mend) if race.mend else ()
            yield SeenRace(test, step, call, race.request, changes)


def skipped_actions(file: SuiteFile, folder: str, probes: Probes) -> Iterator[SkippedAction]:
    for test, entry in _entries(file, folder, [each for each in probes.tests if each.hollow]):
        if entry.hollow and (step := step_with(test, entry.hollow)):
            yield SkippedAction(test, step, call_in(test, step))


def needless_sleeps(file: SuiteFile, folder: str, probes: Probes) -> Iterator[NeedlessSleep]:
    path = stored_path(file.path, folder)
    for sleep in file.fixed_sleeps if probes.sleeps else ():
        where = call_address(Site(sleep.call, file.module))
        proofs = (each for each in probes.sleeps if (each.path, each.call) == (path, where))
        for proof in proofs:
            if _holds_for(sleep.call, proof, file, folder):
                what = proof.replacement.what if proof.replacement else None
                changes = replacing(file, sleep.call, proof.replacement)
                yield NeedlessSleep(sleep.call, what, len(proof.tests), proof.untried, changes)
                break


def call_in(test: Test, step: Step) -> Call:
    """Where a finding about a step stands: in the test or its hook, or else on the test itself."""
    return step.origin if step.stack[0].context.module is test.file.module else test.call


def _entries(
    file: SuiteFile, folder: str, entries: list[ProbedTest]
) -> Iterator[tuple[Test, ProbedTest]]:
    for test in file.running_tests if entries else ():
        if entry := entry_for(test, folder, entries, lambda each: each.test):
            yield test, entry


def _holds_for(call: Call, proof: ProvenSleep, file: SuiteFile, folder: str) -> bool:
    # Two tests may have the same code, and so their sleeps the same address.
    if test := file.test_around(call):
        return entry_for(test, folder, proof.tests, lambda each: each) is not None
    return all(is_unchanged(each, folder, file) for each in proof.tests)
