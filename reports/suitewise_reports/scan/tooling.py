"""How the tests are run, and whether a coverage tool is configured."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.pipelines.systems import is_pipeline_path
from suitewise_reports.scan.facts import Signal, Site, SourceFile
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.manifests import Package
from suitewise_reports.scan.path_roles import folders_above, joined

_COVERAGE_TOOLS = {
    "JaCoCo": r"jacoco",
    "Kover": r"\bkover\b",
    "scoverage": r"scoverage",
    "coverlet": r"coverlet|XPlat Code Coverage",
    "cargo-llvm-cov": r"llvm-cov",
    "tarpaulin": r"tarpaulin",
    "coverage.py": r"pytest-cov|--cov[= ]|\[(tool\.)?coverage[.:]|\bcoverage run\b",
    "go test -cover": r"-coverprofile|go test .{0,200}-cover\b",
    "nyc": r'"nyc"|\bnyc (mocha|report|--)',
    "c8": r'"c8"',
    "Vitest coverage": r"@vitest/coverage-",
    "Jest coverage": r"collectCoverage|coverageThreshold|jest .{0,200}--coverage",
    "karma-coverage": r"karma-coverage",
}
_BUILD_FILE = re.compile(
    r"(^|/)(Makefile|justfile|tox\.ini|pytest\.ini|noxfile\.py|requirements[^/]*\.txt|plugins\.sbt"
    r"|libs\.versions\.toml|Directory\.\w+\.props|(jest|vitest)\.config\.\w+)$"
)
_COMMENT = re.compile(r"(?m)^[ \t]*+(#|//).*|<!--(?s:.*?)(-->|\Z)")
# The whole suite, and one test. `{}` stands for the build tool's wrapper, if there is one.
_RUNNERS = {
    "Cargo.toml": ("cargo test", "cargo test NAME"),
    "go.mod": ("go test ./...", "go test ./... -run NAME"),
    "pom.xml": ("{mvn} test", "{mvn} test -Dtest=CLASS#METHOD"),
    "build.gradle": ("{gradle} check", "{gradle} test --tests CLASS"),
    "build.sbt": ("sbt test", 'sbt "testOnly CLASS"'),
    ".csproj": ("dotnet test", "dotnet test --filter NAME"),
}
_LOCKFILES = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_TEST_SCRIPT = re.compile(r"(test|e2e|cy|qa)([:-][\w:.-]+)?|[\w-]+[:-](tests?|e2e)")


class Command(NamedTuple):
    """A way to run tests. `runs` is "suite", "one test" or "slow tier"."""

    text: str
    runs: str
    folder: str
    site: Site

    def __str__(self) -> str:
        return f"cd {self.folder} && {self.text}" if self.folder else self.text


_Commands = Iterator[Command]


def coverage_tools(inventory: Inventory) -> dict[str, Site]:
    texts = {package.manifest: package.text for package in inventory.packages}
    for path in inventory.paths:
        if _BUILD_FILE.search(path) or is_pipeline_path(inventory.absolute(path)):
            texts[path] = inventory.text(path) or ""
    found: dict[str, Site] = {}
    if settings := next((p for p in inventory.paths if p.endswith(".coveragerc")), None):
        found["coverage.py"] = Site(settings, 1)
    for path, text in texts.items():
        active = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        for tool, pattern in _COVERAGE_TOOLS.items():
            if tool not in found and (site := _site(path, active, pattern)):
                found[tool] = site
    return found


def run_commands(inventory: Inventory, tests: list[SourceFile]) -> list[Command]:
    """Derived from the build files and never tried."""
    paths = set(inventory.paths)
    workspace = next((p for p in inventory.packages if p.manifest == "package.json"), None)
    groups: dict[tuple[Package | None, str], list[SourceFile]] = {}
    for file in tests:
        groups.setdefault((file.package, file.ecosystem), []).append(file)
        # A workspace's own scripts usually run the tests of all its packages.
        if workspace and file.ecosystem == "js":
            groups.setdefault((workspace, "js"), [])
    commands: dict[str, Command] = {}
    for package, ecosystem in sorted(groups, key=lambda key: len(key[0].manifest) if key[0] else 0):
        for command in _commands(package, groups[package, ecosystem], paths):
            commands.setdefault(str(command), command)
    return sorted(commands.values(), key=lambda command: command.folder)


def _commands(package: Package | None, tests: list[SourceFile], paths: set[str]) -> _Commands:
    ecosystem = tests[0].ecosystem if tests else "js"
    if ecosystem == "python":
        yield from _for_python(package, tests, paths)
    elif ecosystem == "js":
        yield from _for_scripts(package, tests, paths)
    elif package:
        name = os.path.basename(package.manifest)
        kind = ".csproj" if ecosystem == "csharp" else name.removesuffix(".kts")
        # A build of several modules is run from its top.
        tops = {name, "settings.gradle", "settings.gradle.kts"} if "gradle" in kind else {name}
        above = [] if ecosystem == "go" else folders_above(package.manifest)[::-1]
        folder = next((f for f in above if paths & {joined(f, t) for t in tops}), package.folder)
        tools = {t: f"./{t}w" if joined(folder, f"{t}w") in paths else t for t in ("mvn", "gradle")}
        hint = r"surefire|junit|[tT]est|dev-dependencies|^module"
        site = _site(package.manifest, package.text, hint) or Site(package.manifest, 1)
        suite, one = (text.format(**tools) for text in _RUNNERS[kind])
        if kind == "Cargo.toml" and folder != package.folder:
            suite, one = (text.replace("test", "test --workspace") for text in (suite, one))
        yield Command(suite, "suite", folder, site)
        yield Command(one, "one test", folder, site)
        if kind == "Cargo.toml" and any(file.test.at(Signal.SKIP) for file in tests):
            yield Command(f"{suite} -- --ignored", "slow tier", folder, site)
        if kind == "pom.xml" and (failsafe := _site(package.manifest, package.text, "failsafe")):
            yield Command(f"{tools['mvn']} verify", "slow tier", folder, failsafe)


def _for_python(package: Package | None, tests: list[SourceFile], paths: set[str]) -> _Commands:
    folder = package.folder if package else ""
    configured = package and _site(package.manifest, package.text, r"\[tool[.:]pytest|pytest")
    site = configured or tests[0].site
    if configured or any("pytest" in file.frameworks for file in tests):
        suite, one = "pytest", "pytest FILE::NAME"
    elif joined(folder, "manage.py") in paths:
        suite, one = "python manage.py test", "python manage.py test LABEL"
    else:
        suite, one = "python -m unittest", "python -m unittest MODULE.CLASS.NAME"
    yield Command(suite, "suite", folder, site)
    yield Command(one, "one test", folder, site)
    if joined(folder, "tox.ini") in paths or (package and "[tool.tox" in package.text):
        yield Command("tox", "suite", folder, site)
    for tier in (tier for file in tests for tier in file.test.at(Signal.TIER)):
        if suite == "pytest" and tier.detail.isidentifier():
            yield Command(f"pytest -m {tier.detail}", "slow tier", folder, tier)


def _for_scripts(package: Package | None, tests: list[SourceFile], paths: set[str]) -> _Commands:
    """Only a script's name is shown: its text may hold a token."""
    folder, shown = package.folder if package else "", []
    if package:
        locks = (joined(f, lock) for f in folders_above(package.manifest) for lock in _LOCKFILES)
        manager = next((_LOCKFILES[os.path.basename(p)] for p in locks if p in paths), "npm")
        for name, script in package.scripts.items():
            is_test = _TEST_SCRIPT.fullmatch(name) and not wordlists.SIDE_SCRIPTS.search(name)
            if is_test and "no test specified" not in script:
                site = _site(package.manifest, package.text, rf'"{re.escape(name)}"\s*:')
                is_slow = wordlists.SLOW_SCRIPTS.search(f"{name} {script}")
                runs = "slow tier" if is_slow else "suite"
                site = site or Site(package.manifest, 1)
                yield Command(f"{manager} run {name}", runs, folder, site)
                shown.append(script)
    for framework, one in {
        "playwright": "npx playwright test FILE:LINE",
        "jest": "npx jest FILE -t NAME",
        "vitest": "npx vitest run FILE -t NAME",
        "mocha": "npx mocha FILE -g NAME",
        "node:test": "node --test FILE",
        "jasmine": "npx jasmine FILE --filter=NAME",
        "ava": "npx ava FILE --match NAME",
        "cypress": "npx cypress run --spec FILE",
        "webdriverio": "npx wdio run CONFIG --spec FILE",
    }.items():
        if user := next((file for file in tests if framework in file.frameworks), None):
            suite = re.sub(r"( --spec)? FILE.*", "", one)
            if not any(suite.split()[1] in script for script in shown):
                runs = "slow tier" if user.layer == "e2e" and len(shown) else "suite"
                yield Command(suite, runs, folder, user.site)
            yield Command(one, "one test", folder, user.site)


def _site(path: str, text: str, pattern: str) -> Site | None:
    found = re.search(pattern, text, re.MULTILINE)
    return Site(path, text.count("\n", 0, found.start()) + 1) if found else None
