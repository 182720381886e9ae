"""The layer and the frameworks of each test file."""

import re
from collections.abc import Iterable

from suitewise import wordlists
from suitewise_reports.scan.facts import Role, Signal, SourceFile
from suitewise_reports.scan.manifests import Package
from suitewise_reports.scan.reach import Reach

LAYERS = ("unit", "integration", "e2e", "benchmark")
RUNNERS = (
    *("playwright", "cypress", "webdriverio", "jest", "vitest", "mocha", "jasmine", "ava"),
    *("node:test", "pytest", "django.test", "unittest", "ginkgo", "testing", "libtest", "kotest"),
    *("scalatest", "munit", "specs2", "utest", "zio-test", "verify", "minitest", "junit5"),
    *("junit4", "junit3", "testng", "kotlin.test", "xunit", "nunit", "mstest"),
)
_GLOBALS = {"cy": "cypress", "jest": "jest", "vi": "vitest", "jasmine": "jasmine"}
_GLOBAL_RUNNERS = ("jest", "vitest", "mocha", "jasmine")
BROWSER_DRIVERS = {"playwright", "cypress", "selenium", "webdriverio", "puppeteer"}
_INTEGRATION_NAME = re.compile(r"\bsrc/(it|androidTest)/|[a-z\d](IT\.|IntegrationTests?\b)|\.int\.")


def layer_of(file: SourceFile, run: Reach, starts_product: bool, requests_route: bool) -> str:
    if file.role is Role.MAIN:
        return "unit"
    if any(folder in wordlists.BENCHMARK_FOLDERS for folder in file.path.split("/")[:-1]):
        return "benchmark"
    if starts_product or uses(run, BROWSER_DRIVERS) or _is_under(file, wordlists.E2E_PLACES):
        return "e2e"
    is_cargo_target = file.ecosystem == "rust" and not re.search(r"(^|/)src/", file.path)
    if (
        is_cargo_target
        or requests_route
        or _is_under(file, wordlists.INTEGRATION_PLACES)
        or _INTEGRATION_NAME.search(file.path)
        or uses(run, {"supertest", "spring-test"})
        or run.sites(Signal.CONTAINER)
        or run.sites(Signal.FRAMEWORK)
        or not file.test_count
    ):
        return "integration"
    return "unit"


def _is_under(file: SourceFile, places: wordlists.Words) -> bool:
    return bool(re.search(rf"(?i)(^|[/._-]){places.regex}(tests?)?[/._-]", file.path))


def uses(run: Reach, frameworks: set[str]) -> bool:
    """A framework whose imported names only skipped tests and dead code say is not in use."""
    imported = (file.frameworks.get(name) for file in run.units for name in frameworks)
    return any("" in names or names & run.words for names in imported if names)


def implied_runner(file: SourceFile, packages: Iterable[Package]) -> str | None:
    """The runner of a file that imports none. `packages` are those above it, nearest first."""
    if file.frameworks.keys() & RUNNERS:
        return None
    if file.ecosystem == "js":
        heads = {name.partition(".")[0] for name in file.test.names if "." in name}
        if used := next((runner for name, runner in _GLOBALS.items() if name in heads), None):
            return used
        for package in packages:
            installed = [r for r in _GLOBAL_RUNNERS if {r, f"{r}-core"} & package.dependencies]
            if installed:
                return max(installed, key=lambda runner: runner in package.scripts.get("test", ""))
    return {"python": "pytest", "rust": "libtest", "go": "testing"}.get(file.ecosystem)
