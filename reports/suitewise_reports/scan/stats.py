"""The `stats` of the findings file, under the keys of Sokrates' counter."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from suitewise_reports.output.plain import counted
from suitewise_reports.scan.components import UNMAPPED, Component
from suitewise_reports.scan.facts import Role, Signal, SourceFile
from suitewise_reports.scan.grading import Graded
from suitewise_reports.scan.layers import LAYERS, RUNNERS
from suitewise_reports.scan.path_roles import is_snapshot
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.tooling import run_commands

_COUNT_RULE = (
    "Parsed with tree-sitter. A line counts if it holds code outside comments, docstrings and the"
    " insides of strings. Tests are counted as their runner lists them, inherited ones included,"
    " parameters aside. Other counts are places in test code. Examples, documentation, build"
    " scripts and generated code are auxiliary, not main."
)
_SITE_COUNTS = {
    "snapshot_assertions": (Signal.SNAPSHOT,),
    "mock_sites": (Signal.MOCK, Signal.MOCK_SERVER),
    "property_tests": (Signal.PROPERTY,),
    "fuzz_targets": (Signal.FUZZ,),
    "skipped_tests": (Signal.SKIP, Signal.CONDITIONAL_SKIP),
    "flaky_markers": (Signal.FLAKY,),
    "sleep_in_tests": (Signal.SLEEP,),
    "clock_in_tests": (Signal.CLOCK,),
    "random_in_tests": (Signal.RANDOM,),
    "network_in_tests": (Signal.NETWORK,),
    "tier_markers": (Signal.TIER,),
    "tests_without_assertion": (Signal.NO_ASSERTION,),
}
_COMPONENT_KEYS = ("main_loc", "test_loc", "inline_test_loc", "test_functions", "test_files")
_STYLES = {"snapshot": Signal.SNAPSHOT, "property": Signal.PROPERTY, "fuzz": Signal.FUZZ}


def read_stats(survey: Survey, grades: list[Graded]) -> dict[str, Any]:
    inventory, history, files = survey.inventory, survey.history, survey.inventory.files.values()
    watched = (*survey.named_files, *survey.hotspots, *(p.file for p in survey.coverage.programs))
    created = sum(f.role is Role.TEST and f.path in history.created for f in survey.test_code)
    assertions = len(survey.sites(Signal.ASSERTION))
    components = list(survey.components)
    if survey.unmapped_tests:
        loose = next((c for c in components if c.name == UNMAPPED), Component(UNMAPPED, []))
        components.append(Component(UNMAPPED, loose.files, loose.tests + survey.unmapped_tests))
    languages = sorted({file.language for file in (*survey.main, *survey.test_code)})
    disabled = sum(not package.has_doctests for package in inventory.packages)
    return {
        "count_rule": _COUNT_RULE,
        "count_notes": list(_count_notes(survey)),
        **_sizes(survey.main, survey.test_code),
        "auxiliary_loc": sum(f.main_loc for f in files if f.role is Role.AUXILIARY),
        "assertions": assertions,
        "assertion_density": _ratio(assertions, survey.running_count),
        "doc_tests": sum(len(file.doc_tests) for file in files),
        "snapshot_files": sum(is_snapshot(path, or_fixture=True) for path in inventory.paths),
        **{key: len(survey.sites(*signals)) for key, signals in _SITE_COUNTS.items()},
        **({"crates_with_doctest_disabled": disabled} if disabled else {}),
        "frameworks": {
            ecosystem: names
            for ecosystem in sorted({file.ecosystem for file in survey.test_code})
            if (names := _frameworks([f for f in survey.test_code if f.ecosystem == ecosystem]))
        },
        **_framework_split(survey.tests),
        "layers": _layers(survey),
        "languages": {language: _language(survey, language) for language in languages},
        "coverage_tool": ", ".join(survey.coverage_tools) or "none",
        "test_files_created_last_240d": None if history.missing else created,
        "ratio_by_component": {each.name: _component_row(each) for each in components},
        "coverage_grades": {graded.component.name: graded.grade for graded in grades},
        "test_references": {file.path: len(survey.tests_of.get(file, ())) for file in watched},
        "hotspots": [
            {"path": f.path, "loc": f.main_loc, "commits": history.changes.get(f.path)}
            for f in survey.hotspots
        ],
        "run_commands": [str(command) for command in survey.commands],
    }


def _count_notes(survey: Survey) -> Iterator[str]:
    """Where a count differs from what a search of the text would give."""
    if off := sum(test.skipped for file in survey.tests for test in file.tests):
        yield f"test_functions and test_loc include {counted(off, 'test')} that never run."
    if dropped := survey.coverage.unreached_assertions:
        yield f"assertions leaves out {dropped:,} that no running test was found to reach."
    if partial := len(survey.inventory.skipped):
        yield f"Every count may be low: {counted(partial, 'file')} could not be read in full."


def total_ratio(sizes: dict[str, Any]) -> float:
    return _ratio(sizes["test_loc"] + sizes["inline_test_loc"], sizes["main_loc"])


def _sizes(main: list[SourceFile], test_code: list[SourceFile]) -> dict[str, Any]:
    inline = [file for file in test_code if file.role is Role.MAIN]
    main_loc = sum(file.main_loc for file in main)
    inline_loc = sum(file.test_loc for file in inline)
    test_loc = sum(file.test_loc for file in test_code) - inline_loc
    parts = {"path_based": test_loc, "inline": inline_loc, "total": test_loc + inline_loc}
    ratios = {name: _ratio(lines, main_loc) for name, lines in parts.items()}
    return {
        "main_files": len(main),
        "main_loc": main_loc,
        "test_files": len(test_code) - len(inline),
        "test_loc": test_loc,
        "inline_test_files": len(inline),
        "inline_test_loc": inline_loc,
        "test_functions": sum(file.test_count for file in test_code),
        "test_ratio": ratios if inline_loc else ratios["total"],
    }


def _language(survey: Survey, language: str) -> dict[str, Any]:
    main, test_code, tests = (
        [file for file in files if file.language == language]
        for files in (survey.main, survey.test_code, survey.tests)
    )
    return {
        **_sizes(main, test_code),
        "frameworks": _frameworks(test_code),
        "layers": _tests_by_layer(tests),
        "run_commands": [str(command) for command in run_commands(survey.inventory, tests)],
    }


def _tests_by_layer(tests: list[SourceFile]) -> dict[str, int]:
    counts = {name: sum(f.test_count for f in tests if f.layer == name) for name in LAYERS}
    return {name: count for name, count in counts.items() if count}


def _layers(survey: Survey) -> dict[str, dict[str, Any]]:
    """Snapshot, property and fuzz tests are also in one of the first four layers."""
    layers: dict[str, dict[str, Any]] = {}
    for name, count in _tests_by_layer(survey.tests).items():
        files = [file for file in survey.tests if file.layer == name]
        commands = [c for c in run_commands(survey.inventory, files) if c.runs != "one test"]
        commands.sort(key=lambda command: (command.runs == "suite") == (name == "e2e"))
        folders = Counter(file.path.partition("/")[0] if file.folder else "." for file in files)
        layers[name] = {
            "framework": ", ".join(n for n in _frameworks(files) if n in RUNNERS),
            "runner": str(commands[0]) if commands else "",
            "tests": count,
            "files": len(files),
            "folders": [folder for folder, _ in folders.most_common(5)],
        }
    for name, signal in _STYLES.items():
        if holders := {site.path for site in survey.sites(signal)}:
            layers[name] = {"files": len(holders)}
    if documented := [f.doc_tests for f in survey.inventory.files.values() if f.doc_tests]:
        layers["doc"] = {"tests": sum(map(len, documented)), "files": len(documented)}
    return layers


def _frameworks(files: list[SourceFile]) -> list[str]:
    return sorted({name for file in files for name in file.frameworks})


def _framework_split(tests: list[SourceFile]) -> dict[str, dict[str, int]]:
    uses = Counter((f.ecosystem, name) for f in tests for name in f.frameworks if name in RUNNERS)
    rivals = Counter(ecosystem for ecosystem, _ in uses)
    split = {
        f"{name}_files": n for (ecosystem, name), n in sorted(uses.items()) if rivals[ecosystem] > 1
    }
    return {"framework_split": split} if split else {}


def _component_row(component: Component) -> dict[str, Any]:
    sizes = _sizes(component.files, [*component.tests, *(f for f in component.files if f.test_loc)])
    row = {key: sizes[key] for key in _COMPONENT_KEYS}
    path_based = _ratio(row["test_loc"], row["main_loc"])
    return row | {"ratio_path_based": path_based, "ratio_total": total_ratio(row)}


def _ratio(part: int, whole: int) -> float:
    return round(part / whole, 2) if whole else 0.0
