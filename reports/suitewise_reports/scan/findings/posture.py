"""The synthesis, and what is left to a person."""

from collections.abc import Iterator
from typing import Any

from suitewise_reports.output.caveats import STANDING_QUESTION
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Signal
from suitewise_reports.scan.findings.finding import Finding, first_test, ref
from suitewise_reports.scan.findings.model import layer_counts
from suitewise_reports.scan.grading import GRADES, WEAK, Graded
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import SEVERITIES, code

_GROUPS_BY_LEVERAGE = ("gaps", "test-quality", "coverage-map")
_GRADE_NAMES = {"well": "well tested", "indirect": "reached indirectly at best"}
_NOTABLE_UNREAD_SHARE = 0.1
_ABSENCES = {Signal.MOCK: "mocks", Signal.FLAKY: "flaky markers", Signal.SKIP: "plain skips"}
_DOUBTS = (Signal.NO_ASSERTION, Signal.CANNOT_FAIL, Signal.SLEEP, Signal.FLAKY, Signal.SKIP)


def most_pressing(findings: list[Finding]) -> list[Finding]:
    faults = [finding for finding in findings if finding.severity != "info"]
    faults.sort(key=lambda finding: _GROUPS_BY_LEVERAGE.index(finding.key.partition("/")[0]))
    return sorted(faults, key=lambda finding: -SEVERITIES.index(finding.severity))[:3]


def summary(survey: Survey, grades: list[Graded], findings: list[Finding]) -> str:
    if not survey.main and not survey.test_code:
        return f"Nothing was measured: {_nothing_read(survey)}."
    if not survey.tests and survey.steps:
        opening = "The tests are Gherkin features, which `suitewise audit` reads and counts."
    elif not survey.tests:
        opening = "No tests were found."
        if survey.inventory.unread_languages or survey.inventory.skipped:
            opening = "No tests were found in the files that were read; others may hold some."
    elif not grades:
        opening = f"This folder holds {counted(survey.test_count, 'test')} and no code to grade."
    else:
        opening = (
            f"A green run of {counted(survey.test_count, 'test')} speaks only for the code that it"
            f" reaches: of {counted(len(grades), 'component')}, {_grade_counts(grades)}."
        )
    pressing = [f"Most pressing: {finding.title}." for finding in most_pressing(findings)[:1]]
    unread = survey.inventory.unread_languages
    if unread.total() >= len(survey.inventory.files) * _NOTABLE_UNREAD_SHARE:
        names = listed(name for name, _ in unread.most_common())
        pressing.append(f"Not read: {counted(unread.total(), 'file')} in {names}.")
    inferred = "Coverage is inferred from references, not measured; no test was run."
    return " ".join([opening, *pressing, inferred])


def _nothing_read(survey: Survey) -> str:
    if unread := survey.inventory.unread_languages:
        names = listed(name for name, _ in unread.most_common())
        return f"the code is in {names}, which the scan does not read"
    if survey.inventory.skipped:
        return "every source file was skipped"
    return "no main or test code in a language that the scan reads was found"


def _grade_counts(grades: list[Graded]) -> str:
    counts = {grade: sum(graded.grade == grade for graded in grades) for grade in GRADES}
    return listed(
        f"{count} {'is' if count == 1 else 'are'} {_GRADE_NAMES.get(grade, grade)}"
        for grade, count in counts.items()
        if count
    )


def posture(
    survey: Survey, grades: list[Graded], stats: dict[str, Any], findings: list[Finding]
) -> Finding:
    pressing = most_pressing(findings)
    sentences = [summary(survey, grades, findings)]
    if survey.tests:
        sentences += [f"By layer: {layer_counts(stats)}.", *_trust(survey)]
        if missing := [noun for signal, noun in _ABSENCES.items() if not survey.sites(signal)]:
            sentences.append(f"Not found: {listed(missing)}.")
    if tools := listed(survey.coverage_tools):
        sentences.append(f"The build names a coverage tool: {tools}.")
    elif survey.main:
        sentences.append("The build files name no coverage tool.")
    if pressing:
        steps = (f"({n}) {finding.recommendation}" for n, finding in enumerate(pressing, 1))
        sentences.append(f"**What would help most:** {' '.join(steps)}")
    evidence = [(command.site, "how the tests are run") for command in survey.commands[:1]]
    evidence += [(site, tool) for tool, site in survey.coverage_tools.items()]
    evidence += [(first_test(file), "a test") for file in survey.tests[:1]]
    return Finding(
        "testing-posture/posture",
        "info",
        _shape(survey, stats),
        " ".join(sentences),
        evidence or [(file.site, "main code with no tests") for file in survey.main[:3]],
        refs=[ref(finding.key) for finding in pressing],
    )


def _shape(survey: Survey, stats: dict[str, Any]) -> str:
    if not survey.tests and survey.steps:
        return "Gherkin features only"
    if not survey.tests:
        return "No tests" if survey.main else "Nothing was measured"
    unit, integration, e2e = (
        stats["layers"].get(layer, {}).get("tests", 0) for layer in ("unit", "integration", "e2e")
    )
    if not integration and not e2e:
        return "Unit tests only"
    if not unit:
        return "No unit tests: the suite works from the outside"
    if unit > integration + e2e:
        return "A pyramid: mostly unit tests"
    return "Top-heavy: as many integration and end-to-end tests as unit tests, or more"


def _trust(survey: Survey) -> Iterator[str]:
    doubts = {file: sum(len(file.test.at(s)) for s in _DOUBTS) for file in survey.tests}
    if clean := [f for f in survey.tests if not doubts[f] and f.test.at(Signal.ASSERTION)]:
        best = max(clean, key=lambda file: len(file.test.at(Signal.ASSERTION)))
        yield f"Most assertions with no warning sign: {code(best.path)}."
    worst = max(doubts, key=lambda file: doubts[file])
    if doubts[worst]:
        yield f"Most sleeps, skips and missing assertions: {code(worst.path)} ({doubts[worst]})."


def not_measured(survey: Survey) -> Iterator[str]:
    yield "Line and branch coverage: a file that a test references may be barely run"
    yield "Whether the tests pass, how long they take, and whether they expect the right thing"
    yield "Which parts of the code a browser, a framework or reflection really runs"
    yield "Which features have tests, and which tests gate a merge"
    if survey.history.missing:
        yield f"Churn and new test files: {survey.history.missing}"
    if unread := survey.inventory.unread_languages:
        counts = (f"{name} ({counted(count, 'file')})" for name, count in unread.most_common())
        yield f"Languages that the scan does not read: {listed(counts, 20)}"
    known = {file.path for file in survey.named_files}
    if unknown := [path for path in survey.load_bearing if path not in known]:
        yield f"Listed as load-bearing but not read as main code: {listed(map(code, unknown))}"


def open_questions(survey: Survey, grades: list[Graded]) -> Iterator[str]:
    if weak := [graded for graded in grades if graded.grade in WEAK]:
        yield f"Which test would go red if {code(weak[0].component.name)} broke?"
    if survey.main and not survey.load_bearing:
        yield "Which files carry money, access or data? Name them with `--refs-file`."
    if survey.sites(Signal.SKIP):
        yield "Is each skipped test still waiting for something, and who owns it?"
    yield STANDING_QUESTION
