"""How far the tests can be trusted."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.reasons import ticket_in
from suitewise.syntax.suffixes import is_script
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.coverage import is_snapshot_only
from suitewise_reports.scan.evidence import withheld
from suitewise_reports.scan.facts import Signal, Site
from suitewise_reports.scan.findings.finding import (
    Finding,
    first_test,
    noted,
    paths,
    places,
    spread,
)
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import code, files_listed, in_files, lowered

_REMEDIES = {
    "sleep": "wait for a condition instead of a time",
    "network call": "call a local or mock server",
    "clock read": "inject or freeze the clock",
    "unseeded random value": "seed or log random values",
    "shared-state change": "give each test its own state",
}
_MOCKS_PER_TEST = 3
_LARGE_SUITE = 300


def quality_findings(survey: Survey) -> Iterator[Finding]:
    if survey.tests:
        makers = (_assertions, _mocking, _determinism, _flakiness, _skips, _duplication, _runtime)
        yield from filter(None, (make(survey) for make in makers))


def _assertions(survey: Survey) -> Finding:
    total, assertions = survey.running_count, survey.sites(Signal.ASSERTION)
    bare, powerless = survey.sites(Signal.NO_ASSERTION), survey.sites(Signal.CANNOT_FAIL)
    snapshot_only = list(filter(is_snapshot_only, survey.tests))
    # A test whose name promises only that nothing is thrown does what it says.
    unmeant = [site for site in bare if not wordlists.ONLY_RUNS.search(site.detail)]
    meant, snapshots = len(bare) - len(unmeant), files_listed(snapshot_only)
    sentences = [
        f"Running tests reach {counted(len(assertions), 'assertion')}.",
        f"None was found, directly or through a helper, in {in_files(bare, 'test')}." * bool(bare),
        f"By their names, {meant:,} are meant only to not throw." * bool(meant),
        f"`suitewise check` finds {len(powerless):,} that cannot fail." * bool(powerless),
        f"Nothing but snapshots is compared in {snapshots}." * bool(snapshots),
    ]
    severity = "low" if bare or powerless or snapshot_only else "info"
    if (len(unmeant) + len(powerless)) * 10 >= total:
        severity = "high" if len(unmeant) * 2 > total else "medium"
    faults = [f"{counted(len(bare), 'test')} with no assertion found"] * bool(bare)
    faults += [f"{counted(len(powerless), 'assertion')} that cannot fail"] * bool(powerless)
    faults += [counted(len(snapshot_only), "snapshot-only file")] * bool(snapshot_only)
    return Finding(
        "test-quality/assertion-strength",
        severity,
        listed(faults)
        or f"{len(assertions) / total:.1f} assertions a test, and none found without one",
        " ".join(filter(None, sentences)),
        spread(
            noted(unmeant or bare, "reaches no assertion"),
            [(site, site.detail) for site in powerless],
            noted(map(first_test, snapshot_only), "compares snapshots only"),
        )
        or noted(assertions[:3], "an assertion"),
        "Make each of these tests assert on the result that its name promises.",
        {
            "without_assertion": places(bare),
            "cannot_fail": places(powerless),
            "snapshot_only": paths(snapshot_only),
        },
    )


def _mocking(survey: Survey) -> Finding | None:
    if not (mocks := survey.sites(Signal.MOCK)):
        return None
    heavy = [
        file
        for file in survey.tests
        if (count := len(file.test.at(Signal.MOCK)))
        >= max(10, _MOCKS_PER_TEST * sum(not test.skipped for test in file.tests))
        and count > len(file.test.at(Signal.ASSERTION))
    ]
    description = f"Mocks, stubs or spies are set up at {in_files(mocks, 'place')}."
    if heavy:
        description += f" There are more mocks than assertions in {files_listed(heavy)}."
    return Finding(
        "test-quality/mocking",
        lowered("medium", len(heavy) * 10 < len(survey.coverage.running)) if heavy else "info",
        f"{counted(len(heavy), 'test file')} with more mocks than assertions"
        if heavy
        else in_files(mocks, "mock"),
        description + " Whether each replaces a boundary or the subject needs a reader.",
        noted([file.test.at(Signal.MOCK)[0] for file in heavy] or mocks[:3], "a mock"),
        "Check that these files test the code and not their mocks; mock at the boundary only.",
        {"mock_heavy": paths(heavy), "sites": places(mocks)},
        confidence="possible" if heavy else "likely",
    )


def _determinism(survey: Survey) -> Finding:
    # The sleep in a file that is marked flaky belongs to that finding.
    flaky = {site.path for site in survey.sites(Signal.FLAKY)}
    kinds = {
        "sleep": [site for site in survey.sites(Signal.SLEEP) if site.path not in flaky],
        "network call": sorted(survey.sites(Signal.NETWORK), key=lambda site: not site.detail),
        "clock read": survey.sites(Signal.CLOCK),
        "unseeded random value": survey.sites(Signal.RANDOM),
        "shared-state change": survey.sites(Signal.SHARED_STATE),
    }
    found = {noun: sites for noun, sites in kinds.items() if sites}
    by_default = {f.path for f in survey.tests if f.layer == "unit" and not f.test.at(Signal.TIER)}
    remote = [site for site in kinds["network call"] if site.detail and site.path in by_default]
    where = listed((in_files(sites, noun) for noun, sites in found.items()), 5)
    description = f"Found in test code: {where or 'no sleep, clock, randomness or network call'}."
    if remote:
        hosts = listed(map(code, sorted({site.detail for site in remote})))
        description += f" Unit tests with no tier marker name the remote host {hosts}."
    is_serious = remote or len(kinds["sleep"]) >= max(3, survey.running_count / 20)
    return Finding(
        "test-quality/determinism",
        "medium" if is_serious else "low" if found else "info",
        listed((counted(len(s), noun) for noun, s in found.items()), 3)
        or "No source of non-determinism was found",
        description,
        spread(*(noted(sites, noun) for noun, sites in found.items()))
        or noted(map(first_test, survey.tests[:3]), "one of the tests that were read"),
        f"{'; '.join(_REMEDIES[noun] for noun in found).capitalize()}.",
        {re.sub(r"\W", "_", noun) + "s": places(sites) for noun, sites in found.items()},
    )


def _flakiness(survey: Survey) -> Finding | None:
    if not (markers := survey.sites(Signal.FLAKY)):
        return None
    files = {site.path for site in markers}
    sleeps = [site for site in survey.sites(Signal.SLEEP) if site.path in files]
    untracked = [site for site in markers if not ticket_in(site.detail)]
    return Finding(
        "test-quality/flakiness",
        lowered("medium", not untracked),
        in_files(markers, "flaky or retry marker"),
        f"Tests are retried or marked as flaky at {in_files(markers, 'place')}; {len(untracked):,}"
        " of these name no ticket."
        + f" The same files hold {counted(len(sleeps), 'sleep')}."
        * bool(sleeps),
        spread(
            _with_reasons(untracked or markers, "marked"), noted(sleeps, "a sleep in such a file")
        ),
        "Find the cause of each, or link a ticket from its marker: a retry also hides real races.",
        {"markers": places(markers), "sleeps": places(sleeps)},
    )


def _skips(survey: Survey) -> Finding | None:
    flaky = {site[:2] for site in survey.sites(Signal.FLAKY)}
    every = survey.sites(Signal.SKIP, Signal.CONDITIONAL_SKIP)
    always, conditional = (
        [site for site in survey.sites(signal) if site[:2] not in flaky]
        for signal in (Signal.SKIP, Signal.CONDITIONAL_SKIP)
    )
    if not always and not conditional:
        return None
    faulty = [site for site in always if wordlists.KNOWN_FAULTS.search(site.detail)]
    critical, used = set(survey.critical_files), survey.references.used_by_tests_in
    guards = {test.path for test in survey.tests if critical & {test, *used(test)}}
    untracked = [site for site in faulty if not ticket_in(site.detail)]
    severity = "low" if always else "info"
    if faulty:
        is_load_bearing = any(site.path in guards for site in untracked or faulty)
        severity = lowered("high" if is_load_bearing else "medium", not untracked)
    kinds = {"unconditional": always, "conditional": conditional}
    as_flaky = places([site for site in every if site[:2] in flaky])
    # Most of JavaScript's markers have no place for a reason.
    unexplained = sum(not site.detail and not is_script(site.path) for site in always)
    sentences = [
        f"Test code has {in_files(always, 'unconditional skip')}." * bool(always),
        f"The marker gives no reason for {unexplained:,}." * bool(unexplained),
        f"The reason names a known fault for {len(faulty):,}." * bool(faulty),
        f"It has {in_files(conditional, 'skip')} behind a condition." * bool(conditional),
        "What a skipped test covered is unchecked in that run.",
    ]
    return Finding(
        "test-quality/skipped-tests",
        severity,
        listed(counted(len(sites), f"{kind} skip") for kind, sites in kinds.items() if sites),
        " ".join(filter(None, sentences)),
        _with_reasons([*faulty, *always, *conditional], "skipped"),
        "Mend or delete each test that is always skipped, or give it a reason and a ticket.",
        {kind: places(sites) for kind, sites in kinds.items()} | {"skipped_as_flaky": as_flaky},
        confidence="certain",
    )


def _with_reasons(sites: list[Site], otherwise: str) -> list[tuple[Site, str]]:
    return [(s, code(s.detail) if withheld(s.detail) else otherwise) for s in sites[:20]]


def _duplication(survey: Survey) -> Finding | None:
    if not (copies := [site for file in survey.tests for site in file.duplicates]):
        return None
    return Finding(
        "test-quality/duplication",
        "low",
        f"{counted(len(copies), 'test')} with the same body as another",
        f"Found {in_files(copies, 'test')} that only a name tells from an earlier one beside it.",
        noted(copies, "repeats an earlier test"),
        "Change each copy to check what its name says, or delete it.",
        {"copies": places(copies)},
    )


def _runtime(survey: Survey) -> Finding | None:
    slow = [file for file in survey.tests if file.layer in ("e2e", "integration")]
    count = sum(file.test_count for file in slow)
    if count < _LARGE_SUITE or count < survey.test_count or survey.sites(Signal.TIER):
        return None
    return Finding(
        "test-quality/runtime",
        "low",
        f"{count:,} integration and end-to-end tests, with no fast tier",
        "There are no unit tests and no tags to select a quick run. No time was measured.",
        noted(map(first_test, slow[:3]), "a test of a slow layer"),
        "Tag a smoke tier that can run on every change.",
        confidence="possible",
    )
