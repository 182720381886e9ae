"""What the tests stand on: shared code, data, snapshots, servers and containers."""

import re
from collections import Counter
from collections.abc import Iterator

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Signal, Site
from suitewise_reports.scan.findings.finding import (
    MOST_LISTED,
    Finding,
    code,
    first_test,
    in_files,
    noted,
    places,
)
from suitewise_reports.scan.path_roles import is_snapshot, is_test_data
from suitewise_reports.scan.survey import Survey

_TEST_SERVICES = re.compile(r"(?i)(?=.*(test|e2e))(.*/)?(docker-)?compose[\w.-]*\.ya?ml")
# Cargo's profiles and features, and Maven's profiles.
_TEST_FLAG = re.compile(
    r"(?m)^\[(profile\.test)|^([\w-]*test[\w-]*) *= *\[|<profile>\s*<id>([\w-]*(?:test|e2e)[\w-]*)"
)


def infrastructure_findings(survey: Survey) -> Iterator[Finding]:
    if survey.tests:
        makers = (_harness, _mock_servers, _golden_files, _services, _generated, _flags, _test_data)
        yield from filter(None, (make(survey) for make in makers))


def _harness(survey: Survey) -> Finding | None:
    users = Counter(helper for test in survey.tests for helper in survey.coverage.helpers[test])
    ranked = sorted(
        (f for f in users if f.has_logic and not f.test_count),
        key=lambda f: (-users[f], -f.test_loc, f.path),
    )
    if not ranked:
        return None
    servers = [site for file in ranked for site in file.test.at(Signal.MOCK_SERVER)]
    most_used = listed(f"{code(f.path)} ({counted(users[f], 'test file')})" for f in ranked[:3])
    return Finding(
        "test-infrastructure/harness",
        "info",
        f"{counted(len(ranked), 'file')} of shared test code",
        f"Helpers and fixtures take {counted(sum(f.test_loc for f in ranked), 'line')}."
        f" The most used: {most_used}."
        + f" Mock servers are set up there at {counted(len(servers), 'place')}."
        * bool(servers),
        [(file.site, f"used by {counted(users[file], 'test file')}") for file in ranked[:5]],
        attributes={"users": {file.path: users[file] for file in ranked[:MOST_LISTED]}},
    )


def _mock_servers(survey: Survey) -> Finding | None:
    """Those in shared code belong to the harness."""
    sites = [site for file in survey.tests for site in file.test.at(Signal.MOCK_SERVER)]
    if not sites:
        return None
    return Finding(
        "test-infrastructure/mock-servers",
        "info",
        f"HTTP is mocked at {in_files(sites, 'place')}",
        "These test files start a mock server or intercept requests on their own.",
        noted(sites, "a mock server or route"),
        attributes={"sites": places([site._replace(detail="") for site in sites])},
    )


def _golden_files(survey: Survey) -> Finding | None:
    files = list(filter(is_snapshot, survey.inventory.paths))
    comparisons = survey.sites(Signal.SNAPSHOT)
    if not files and not comparisons:
        return None
    where = f"stored under {_folders(files)}" if files else "inline, or not in the repository"
    return Finding(
        "test-infrastructure/golden-files",
        "info",
        f"{counted(len(files), 'snapshot file')} and {counted(len(comparisons), 'comparison')}",
        f"Expected output is {where}. It is only as right as the review of its last update.",
        noted(comparisons, "compares with a snapshot")
        or noted(map(first_test, survey.tests[:1]), "a test"),
        attributes={"files": files[:MOST_LISTED]},
    )


def _services(survey: Survey) -> Finding | None:
    sites = survey.sites(Signal.CONTAINER)
    for path in filter(_TEST_SERVICES.fullmatch, survey.inventory.paths):
        before, found, _ = (survey.inventory.text(path) or "").partition("services:")
        sites += [Site(path, before.count("\n") + 1)] * bool(found)
    if not sites:
        return None
    return Finding(
        "test-infrastructure/containers-and-services",
        "info",
        "Some tests need containers",
        f"Containers are declared at {in_files(sites, 'place')}, so a runtime must be at hand.",
        noted(sites, "declares a container"),
        attributes={"sites": places(sites)},
    )


def _generated(survey: Survey) -> Finding | None:
    if not (sites := survey.sites(Signal.PROPERTY, Signal.FUZZ)):
        return None
    return Finding(
        "test-infrastructure/generated-tests",
        "info",
        f"Inputs are generated at {in_files(sites, 'place')}",
        "Property-based tests or fuzz targets make their own cases.",
        noted(sites, "generates its inputs"),
        attributes={"sites": places(sites)},
    )


def _flags(survey: Survey) -> Finding | None:
    sites = [
        Site(
            package.manifest,
            package.text.count("\n", 0, found.end()) + 1,
            found[found.lastindex or 0],
        )
        for package in survey.inventory.packages
        if package.manifest.endswith(("Cargo.toml", "pom.xml"))
        for found in _TEST_FLAG.finditer(package.text)
    ] + [file.build_tag for file in survey.tests if file.build_tag]
    if not sites:
        return None
    return Finding(
        "test-infrastructure/test-flags",
        "info",
        f"Build flags for tests: {listed(dict.fromkeys(code(site.detail) for site in sites))}",
        "These profiles, features or build tags change what a test run compiles or includes.",
        noted(sites, "a flag for tests"),
        attributes={"flags": places(sites)},
    )


def _test_data(survey: Survey) -> Finding | None:
    inventory = survey.inventory
    files = [
        p
        for p in inventory.paths
        if is_test_data(p) and p not in inventory.files and not is_snapshot(p)
    ]
    if not files:
        return None
    # Recorded data is never quoted: it is where real credentials end up.
    return Finding(
        "test-quality/fixtures-and-data",
        "info",
        counted(len(files), "file of test data", "files of test data"),
        f"Test data is kept under {_folders(files)}. How it is refreshed needs a reader.",
        noted(map(first_test, survey.tests[:1]), "a test of this suite"),
        attributes={"files": files[:MOST_LISTED]},
        refs=[f"file:{path}" for path in files[:3]],
    )


def _folders(paths: list[str]) -> str:
    counts = Counter(path.rpartition("/")[0] or "." for path in paths)
    return listed((code(folder) for folder, _ in counts.most_common()), 3)
