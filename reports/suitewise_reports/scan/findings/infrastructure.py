"""What the tests stand on: shared code, data, snapshots, servers and containers."""

import re
from collections import Counter
from collections.abc import Iterator

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Signal, Site
from suitewise_reports.scan.findings.finding import Finding, first_test, noted, places
from suitewise_reports.scan.path_roles import is_snapshot, is_test_data
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import code, in_files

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
    helpers = (file for file in users if file.has_logic and not file.test_count)
    ranked = sorted(helpers, key=lambda file: (-users[file], -file.test_loc, file.path))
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
        attributes={"users": {file.path: users[file] for file in ranked[:200]}},
    )


def _at(slug: str, sites: list[Site], title: str, description: str, note: str) -> Finding | None:
    lists = {"flags" if slug == "test-flags" else "sites": places(sites)}
    key, evidence = f"test-infrastructure/{slug}", noted(sites, note)
    return Finding(key, "info", title, description, evidence, "", lists) if sites else None


def _mock_servers(survey: Survey) -> Finding | None:
    """Those in shared code belong to the harness."""
    sites = [s._replace(detail="") for f in survey.tests for s in f.test.at(Signal.MOCK_SERVER)]
    title = f"HTTP is mocked at {in_files(sites, 'place')}"
    text = "These test files start a mock server or intercept requests on their own."
    return _at("mock-servers", sites, title, text, "a mock server or route")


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
        attributes={"files": files},
    )


def _services(survey: Survey) -> Finding | None:
    sites = survey.sites(Signal.CONTAINER)
    for path in filter(_TEST_SERVICES.fullmatch, survey.inventory.paths):
        before, found, _ = (survey.inventory.text(path) or "").partition("services:")
        sites += [Site(path, before.count("\n") + 1)] * bool(found)
    text = f"Containers are declared at {in_files(sites, 'place')}, so a runtime must be at hand."
    return _at("containers-and-services", sites, "Some tests need containers", text, "a container")


def _generated(survey: Survey) -> Finding | None:
    sites = survey.sites(Signal.PROPERTY, Signal.FUZZ)
    title = f"Inputs are generated at {in_files(sites, 'place')}"
    text = "Property-based tests or fuzz targets make their own cases."
    return _at("generated-tests", sites, title, text, "generates its inputs")


def _flags(survey: Survey) -> Finding | None:
    sites = [
        Site(p.manifest, p.text.count("\n", 0, found.end()) + 1, found[found.lastindex or 0])
        for p in survey.inventory.packages
        if p.manifest.endswith(("Cargo.toml", "pom.xml"))
        for found in _TEST_FLAG.finditer(p.text)
    ] + [file.build_tag for file in survey.tests if file.build_tag]
    title = f"Build flags for tests: {listed(dict.fromkeys(code(site.detail) for site in sites))}"
    text = "These profiles, features or build tags change what a test run compiles or includes."
    return _at("test-flags", sites, title, text, "a flag for tests")


def _test_data(survey: Survey) -> Finding | None:
    data = (path for path in survey.inventory.paths if is_test_data(path))
    files = [path for path in data if path not in survey.inventory.files and not is_snapshot(path)]
    if not files:
        return None
    # Recorded data is never quoted: it is where real credentials end up.
    return Finding(
        "test-quality/fixtures-and-data",
        "info",
        counted(len(files), "file of test data", "files of test data"),
        f"Test data is kept under {_folders(files)}. How it is refreshed needs a reader.",
        noted(map(first_test, survey.tests[:1]), "a test of this suite"),
        attributes={"files": files},
        refs=[f"file:{path}" for path in files[:3]],
    )


def _folders(paths: list[str]) -> str:
    counts = Counter(path.rpartition("/")[0] or "." for path in paths)
    return listed((code(folder) for folder, _ in counts.most_common()), 3)
