"""Load-bearing code that no test reaches, and layers that the suite lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Signal, Site, SourceFile
from suitewise_reports.scan.findings.coverage_map import NOT_REACHED, verdict_key
from suitewise_reports.scan.findings.finding import Finding, first_test, noted, paths, places, ref
from suitewise_reports.scan.grading import WEAK, Graded
from suitewise_reports.scan.history import CHURN_DAYS
from suitewise_reports.scan.path_roles import folders_above
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import code, files_listed, lowered

_SIZEABLE_LOC = 200
_LEAST_LOC = 20
_LEAST_HIGH_LOC = 50
_ENOUGH_TESTS = 10


class _Kind(NamedTuple):
    slug: str
    noun: str
    advice: str


_HOTSPOTS = _Kind("hotspots", "hotspot", "Test these before their next change")
_LARGE_FILES = _HOTSPOTS._replace(noun="large file")
_NAMED_FILES = _HOTSPOTS._replace(noun="load-bearing file")
_ENTRY_POINTS = _Kind("main-loop", "entry point", "Add a test that runs each from start to exit")
_PERSISTENCE = _Kind("persistence", "data-writing file", "Test a write and the read that follows")
_EXTERNAL = _Kind("external-calls", "network-calling file", "Test each call against a mock server")
_SIGN_IN = _Kind("sign-in", "sign-in file", "Test that it admits and refuses the right people")
_PAYMENT = _Kind("payment", "payment file", "Test a payment that succeeds and one that fails")


def gap_findings(survey: Survey, grades: list[Graded]) -> Iterator[Finding]:
    ranked = _LARGE_FILES if survey.history.missing else _HOTSPOTS
    hot = (*survey.named_files, *survey.hotspots)
    kinds = {
        _NAMED_FILES if survey.named_files else ranked: {file: file.site for file in hot},
        _ENTRY_POINTS: {program.file: program.site for program in survey.coverage.programs},
        _PERSISTENCE: _callers(survey, Signal.PERSISTENCE),
        _EXTERNAL: _callers(survey, Signal.NETWORK),
        _SIGN_IN: _named_for(survey, wordlists.SIGN_IN_PATHS),
        _PAYMENT: _named_for(survey, wordlists.PAYMENT_PATHS),
    }
    gaps = {kind: _gap(survey, grades, kind, files) for kind, files in kinds.items()}
    yield from filter(None, gaps.values())
    yield from _untested_languages(survey)
    yield from _missing_layers(survey, {kind for kind in gaps if gaps[kind]})
    yield from _error_paths(survey)


def _named_for(survey: Survey, words: wordlists.Words) -> dict[SourceFile, Site]:
    files = (f for f in survey.largest_first if f.has_logic and f.main_loc >= _LEAST_LOC)
    named = (file for file in files if words.among("/".join(file.path.split("/")[-2:])))
    return {file: file.site for file in named}


def _callers(survey: Survey, signal: Signal) -> dict[SourceFile, Site]:
    return {file: file.main.at(signal)[0] for file in survey.largest_first if file.main.at(signal)}


def _gap(
    survey: Survey, grades: list[Graded], kind: _Kind, candidates: dict[SourceFile, Site]
) -> Finding | None:
    if not (bare := [file for file in candidates if survey.is_bare(file) and file.main_loc]):
        return None
    sentences = [f"No asserting test was found to reach {files_listed(bare)}."]
    if kind.slug == "hotspots":
        sentences.append(
            f"These are ranked by size alone, because {survey.history.missing}."
            if survey.history.missing
            else f"Hotspots are ranked by size times commits in the last {CHURN_DAYS} days."
        )
    # A size or a name is only a guess at what a file carries.
    is_guess = kind in (_LARGE_FILES, _SIGN_IN, _PAYMENT)
    above = set(folders_above(bare[0].path))
    near = sorted(survey.tests, key=lambda t: -len(above.intersection(folders_above(t.path))))
    is_high = any(_is_wholly_untested(survey, file) for file in bare)
    verdicts = {verdict_key(g) for g in grades if g.grade in WEAK and set(g.bare) & set(bare)}
    return Finding(
        f"gaps/{kind.slug}",
        lowered("high" if is_high else "medium", is_guess),
        f"No asserting test found for {len(bare):,} of {counted(len(candidates), kind.noun)}",
        " ".join(sentences),
        noted(map(candidates.__getitem__, bare[:2]), NOT_REACHED)
        + noted(map(first_test, near[:1]), "the nearest test"),
        f"{kind.advice}, starting with {code(bare[0].path)}.",
        {"files": places([candidates[file] for file in bare]), "not_reached": paths(bare)},
        [ref(key) for key in sorted(verdicts)]
        + ["metric:churn"] * (kind.slug == "hotspots" and not survey.history.missing),
        "possible" if is_guess else "likely",
    )


def _is_wholly_untested(survey: Survey, file: SourceFile) -> bool:
    """A small script is not, and nor is a file whose parts have tests."""
    parts = [part for part in survey.references.used_by_code_in(file) if part.has_logic]
    is_sizeable = sum(each.main_loc for each in (file, *parts)) >= _LEAST_HIGH_LOC
    return is_sizeable and file not in survey.coverage.touched and all(map(survey.is_bare, parts))


def _untested_languages(survey: Survey) -> Iterator[Finding]:
    tested = {file.ecosystem for file in survey.coverage.running}
    for ecosystem in sorted({file.ecosystem for file in survey.main} - tested):
        files = [file for file in survey.largest_first if file.ecosystem == ecosystem]
        lines = sum(file.main_loc for file in files)
        if (tested and lines < _SIZEABLE_LOC) or not all(map(survey.is_bare, files)):
            continue
        language = files[0].language
        is_major = lines * 5 >= sum(file.main_loc for file in survey.main)
        yield Finding(
            f"gaps/untested-{'javascript' if ecosystem == 'js' else ecosystem}",
            "high" if is_major else "medium",
            f"No running test found for the {language} code",
            f"No test was found for {counted(lines, 'line')} in {counted(len(files), 'file')},"
            f" of which the largest is {code(files[0].path)}.",
            noted((file.site for file in files[:3]), NOT_REACHED),
            f"Test the {language} code, starting with {code(files[0].path)}.",
            {"files": paths(files)},
        )


def _missing_layers(survey: Survey, named: set[_Kind]) -> Iterator[Finding]:
    """Only where the layer would cover something that no other gap names."""
    layers = {file.layer for file in survey.coverage.running} - {"benchmark"}
    callers = _callers(survey, Signal.PERSISTENCE) | _callers(survey, Signal.NETWORK)
    tested = {site: survey.tests_of[f] for f, site in callers.items() if f in survey.tests_of}
    is_mocked = all(test.test.at(Signal.MOCK) for tests in tested.values() for test in tests)
    mocked = list(tested) if is_mocked and not survey.sites(Signal.MOCK_SERVER) else []
    has_client = any(w.lower().endswith(("request", "client")) for w in survey.coverage.words)
    is_large = sum(file.main_loc for file in survey.main) >= _SIZEABLE_LOC * 10
    wanted = {}
    if layers == {"e2e"} and is_large:
        wanted["unit"] = [file.site for file in survey.largest_first[:3]], "logic with many cases"
    if layers == {"unit"} and named.isdisjoint((_PERSISTENCE, _EXTERNAL)):
        wanted["integration"] = mocked, "a store or a service whose tests all use mocks"
    if layers == {"unit"} and _ENTRY_POINTS not in named and not has_client:
        wanted["e2e"] = (
            [route.site for route in survey.coverage.routes],
            "a route that no test was seen to request",
        )
    for layer, (sites, subject) in wanted.items():
        if sites:
            yield Finding(
                f"gaps/missing-layer-{layer}",
                "medium" if layer == "integration" else "low",
                f"No {layer} test was found",
                f"Every running test was read as {listed(layers)}, and there is {subject}.",
                noted(sites, subject),
                f"Add a first {layer} test, of {code(sites[0].path)}.",
                {"files": list(dict.fromkeys(site.path for site in sites))},
                confidence="possible",
            )


def _error_paths(survey: Survey) -> Iterator[Finding]:
    tests = [file for file in survey.tests if file.layer in ("unit", "integration")]
    every = (test.site.detail for file in survey.tests for test in file.tests if not test.skipped)
    count = sum(not test.skipped for file in tests for test in file.tests)
    is_named = any(map(wordlists.ERROR_TITLES.search, every))
    if count >= _ENOUGH_TESTS and not is_named and not survey.sites(Signal.ERROR_CASE):
        yield Finding(
            "gaps/error-paths",
            "low",
            "No test was found that expects an error",
            f"None of the {count:,} unit and integration tests expects an error"
            " in a form that the scan knows, or is named for one.",
            noted(map(first_test, tests[:3]), "a test with no error case"),
            "Add tests for the failures that callers rely on.",
            confidence="possible",
        )
