"""The verdict on each component."""

from collections.abc import Iterator

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.findings.finding import Finding, first_test, paths
from suitewise_reports.scan.grading import GRADES, WEAK, Graded
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import code, files_listed

# Below this, a component with no hotspot is small and stable.
_SMALL_LOC = 200
NOT_REACHED = "no asserting test was found to reach this file"


def verdict_key(graded: Graded) -> str:
    return f"coverage-map/{graded.grade}-{graded.component.slug}"


def coverage_findings(survey: Survey, grades: list[Graded]) -> Iterator[Finding]:
    if grades:
        yield _well_tested(survey, grades)
    yield from (_verdict(survey, graded) for graded in grades if graded.grade in WEAK)


def _well_tested(survey: Survey, grades: list[Graded]) -> Finding:
    well, adequate, indirect = ([g for g in grades if g.grade == grade] for grade in GRADES[:3])
    names: dict[tuple[str, str], list[str]] = {}
    for graded in well + adequate + indirect:
        names.setdefault((graded.grade, graded.reason), []).append(code(graded.component.name))
    sentences = [
        f"Graded **{grade}**, since {reason}: {listed(group, 8)}."
        for (grade, reason), group in names.items()
    ] or ["Every component is graded thin or untested."]
    tested = [file for file in survey.hotspots if file in survey.tests_of]
    if survey.hotspots:
        noun = "largest files" if survey.history.missing else "hotspots"
        sentences.append(f"Tests reference {len(tested)} of the {len(survey.hotspots)} {noun}.")
    evidence = [
        (first_test(g.tests[0]), f"references {code(g.component.name)}") for g in well + adequate
    ]
    return Finding(
        "coverage-map/well-tested",
        "info",
        f"{len(well)} well tested, {len(adequate)} adequate and {len(indirect)} indirect at best,"
        f" of {counted(len(grades), 'component')}",
        " ".join([*sentences, "Grades are inferred from references, not measured."]),
        evidence
        or [(g.key_files[0].site, f"{code(g.component.name)} is {g.grade}") for g in grades[:3]],
        attributes={
            "components": [g.component.name for g in well],
            "adequate": [g.component.name for g in adequate],
            "reached_indirectly": [g.component.name for g in indirect],
            "hotspots_with_tests": paths(tested),
            "tests": paths(dict.fromkeys(test for g in well + adequate for test in g.tests)),
        },
        refs=[f"component:{g.component.name}" for g in well],
    )


def _verdict(survey: Survey, graded: Graded) -> Finding:
    component, bare = graded.component, graded.bare
    special = set(survey.critical_files)
    is_critical = not special.isdisjoint(bare)
    unnamed = [file for file in component.files if file not in survey.tests_of]
    sentences = [
        f"{code(component.name)} ({counted(component.main_loc, 'line')} in"
        f" {counted(len(component.files), 'file')}) is {graded.grade}: {graded.reason}."
    ]
    if graded.tests:
        layers = listed(sorted({test.layer for test in graded.tests}))
        sentences.append(f"Referenced by {counted(len(graded.tests), 'test file')} ({layers}).")
    # A hotspot is named in the gaps, and only there.
    others = [file for file in bare if file not in special]
    if others:
        sentences.append(f"Not reached: {files_listed(others)}.")
    is_large = graded.grade == "untested" and component.main_loc >= _SMALL_LOC
    target = (others or bare or graded.key_files)[0]
    return Finding(
        verdict_key(graded),
        "medium" if is_critical or is_large else "low",
        f"{code(component.name)} is {graded.grade}: {graded.reason}",
        " ".join(sentences),
        [(file.site, NOT_REACHED) for file in (others or bare)[:2]]
        + [(first_test(test), "a test that references the component") for test in graded.tests[:2]],
        f"Add tests that run {code(target.path)} and assert on its results.",
        {
            "grade": graded.grade,
            "tests": paths(graded.tests),
            "unreferenced_files": paths(bare),
            "reached_indirectly": paths(f for f in unnamed if not survey.is_bare(f)),
        },
        [f"component:{component.name}"],
    )
