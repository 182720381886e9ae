"""The browsers and devices that a suite runs on, as categories 7 and 16 both ask."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.resolve.constants import Expression
from suitewise.syntax.nodes import Member, Name, Property, Spread, Text
from suitewise.syntax.scopes import unaliased
from suitewise.wordlists import words
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.evidence.calls import PHONE_WIDTH
from suitewise_reports.audit.evidence.location import place_of_site
from suitewise_reports.audit.evidence.runners import Setting
from suitewise_reports.audit.rubric import Action

ADD_MOBILE = Action(
    "Run the suite on a phone",
    "Add a project with `use: { ...devices['Pixel 7'] }`.",
    "config",
    webdriverio="Add a capability whose `goog:chromeOptions` has `mobileEmulation`.",
    cucumber="Add a profile in which the hook gives `newContext()` a `devices['Pixel 7']`.",
)
# Of the tests, in percent, that an engine must run to count.
LEAST_SHARE = 5
_PHONE = r"^(?:iPhone|iPad|Pixel \d|Galaxy|Nexus|Moto G|Android$|iOS$)|^mobileEmulation$"
_ENGINES = {
    "Chromium": r"^(?:chromium|chrome|msedge|microsoftedge|Desktop (?:Chrome|Edge).*)$",
    "Firefox": r"^(?:firefox|Desktop Firefox.*)$",
    "WebKit": r"^(?:webkit|safari|Desktop Safari.*|iPhone.*|iPad.*)$",
}


def phones(suite: Suite) -> list[Setting]:
    """Where the config asks for a phone or a tablet."""
    runners = suite.runners
    widths = runners.option("use", "viewport", "width")
    found = [each for each in _declared(suite) if re.search(_PHONE, str(each.value))]
    found += (each for each in _presets(suite) if str(each.value) in wordlists.DEVICE_PRESETS)
    found += (e for e in widths if isinstance(e.value, float) and e.value <= PHONE_WIDTH)
    found += (each for each in runners.option("use", "isMobile") if each.value is True)
    is_computed = runners.has_unknown_projects or not runners.playwright
    mentioned = runners.mention(_PHONE) if is_computed and not found else None
    return [Setting(mentioned, None, None, suite.running)] if mentioned else found


def engines(suite: Suite) -> Iterator[Place]:
    """Those of the projects. One that a variable selects counts if a pipeline names it too."""
    declared, tests = [*_declared(suite), *_presets(suite)], len(suite.running)
    pipelines = b" ".join(each.source.data for each in suite.delivery.running).decode().lower()
    in_ci = set(re.findall(r"[a-z]+", pipelines))
    launches = () if suite.is_playwright else suite.effects(Kind.LAUNCH)
    for engine, pattern in _ENGINES.items():
        if named := [each for each in declared if re.search(pattern, str(each.value), re.I)]:
            run = len({case for each in named for case in each.tests})
            if run == tests or (run > 1 and 100 * run >= LEAST_SHARE * tests):
                yield named[0].place.noting(f"{engine}, for {run:,} of {tests:,} tests")
        elif suite.runners.has_unknown_projects or any(re.search(pattern, word) for word in in_ci):
            launched = (each.place for each in launches if re.search(pattern, each.detail))
            if place := suite.runners.mention(f"(?i){pattern}") or next(launched, None):
                yield place.noting(engine)


def _declared(suite: Suite) -> Iterator[Setting]:
    """The strings of the projects, of the top-level `use`, or of the capabilities."""
    for config, section, tests in suite.runners.sections:
        found = [*section.get("use").found, *section.given("use").found]
        found += () if section is config.options else section.forms.found
        for written in found if tests else ():
            yield from (Setting(place, None, text, tests) for text, place in _texts(written))
    yield from suite.runners.option("browserName") if suite.runners.others else ()


def _presets(suite: Suite) -> Iterator[Setting]:
    """A project that a package defines is known by its name, as in `...presets.tabletWebkit`."""
    for config in suite.runners.playwright:
        for projects in config.options.get("projects").found:
            for node in projects.node.walk():
                is_whole = node.parent is projects.node or isinstance(node.parent, Spread)
                if isinstance(node, Member) and is_whole:
                    place = place_of_site(projects.at(node))
                    tests = suite.runners.tests_under(node)
                    yield from (Setting(place, None, w, tests) for w in words(node.name) if tests)


def _texts(written: Expression) -> Iterator[tuple[str, Place]]:
    for node in written.node.walk():
        is_a_name = isinstance(node.parent, Property) and node.parent.name == "name"
        for text in unaliased(node).walk() if isinstance(node, Name) else [node]:
            if isinstance(text, Text) and not is_a_name:
                yield text.value, place_of_site(written.at(node))
