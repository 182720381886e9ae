"""The browsers and devices that a suite runs on, as categories 7 and 16 both ask."""

import re
from collections.abc import Iterator
from itertools import chain

from suitewise import wordlists
from suitewise.resolve.constants import Expression
from suitewise.syntax.nodes import Member, Name, Node, Property, Spread, Text
from suitewise.syntax.scopes import unaliased
from suitewise.wordlists import words
from suitewise_reports.audit.evidence.calls import PHONE_WIDTH
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.runners import place_of_written
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import Action

ADD_MOBILE = Action(
    "Run the suite on a phone",
    "Add a project with `use: { ...devices['Pixel 7'] }`, or a capability with `mobileEmulation`"
    " in WebdriverIO.",
    "M",
)
_PHONE = r"^(?:iPhone|iPad|Pixel \d|Galaxy|Nexus|Moto G|Android$|iOS$)|^mobileEmulation$"
_ENGINES = {
    "Chromium": r"^(?:chromium|chrome|msedge|microsoftedge|Desktop (?:Chrome|Edge).*)$",
    "Firefox": r"^(?:firefox|Desktop Firefox.*)$",
    "WebKit": r"^(?:webkit|safari|Desktop Safari.*|iPhone.*|iPad.*)$",
}


def phone(suite: Suite) -> Place | None:
    """Where the config asks for a phone or a tablet."""
    runners = suite.runners
    small = (
        setting.place
        for setting in runners.option("use", "viewport", "width")
        if isinstance(setting.value, float) and setting.value <= PHONE_WIDTH
    )
    touch = (each.place for each in runners.option("use", "isMobile") if each.value is True)
    presets = (place for word, place in _presets(suite) if word in wordlists.DEVICE_PRESETS)
    named = chain((place for text, place in _declared(suite) if re.search(_PHONE, text)), presets)
    return next(named, None) or runners.mention(_PHONE) or next(small, None) or next(touch, None)


def engines(suite: Suite) -> dict[str, Place]:
    """Those of the projects. One that a variable selects counts if a pipeline names it too."""
    found: dict[str, Place] = {}
    declared = [*_declared(suite), *_presets(suite)]
    pipelines = b" ".join(each.source.data for each in suite.delivery.running).decode().lower()
    in_ci = set(re.findall(r"[a-z]+", pipelines))
    is_computed = any(config.options.has_unknown_projects for config in suite.runners.playwright)
    for engine, pattern in _ENGINES.items():
        places = (place for text, place in declared if re.search(pattern, text, re.IGNORECASE))
        place = next(places, None)
        if not place and (is_computed or any(re.search(pattern, word) for word in in_ci)):
            place = suite.runners.mention(f"(?i){pattern}") or _launch(suite, pattern)
        if place:
            found[engine] = place.noting(engine)
    return found


def _launch(suite: Suite, pattern: str) -> Place | None:
    """With Playwright as a library, a hook launches the browser."""
    for file in () if suite.is_playwright else suite.files:
        for call in file.script.calls_by_name.get("launch", ()):
            if isinstance(call.receiver, Name) and re.search(pattern, call.receiver.name):
                return place_of(file, call)
    return None


def _declared(suite: Suite) -> Iterator[tuple[str, Place]]:
    """The strings of the projects, of the top-level `use`, or of the capabilities."""
    for config in suite.runners.playwright:
        options = config.options
        for forms in (options.get("use"), *(project.forms for project in options.projects)):
            for written in forms.found:
                yield from _texts(written)
    for setting in suite.runners.option("browserName") if suite.runners.others else ():
        if isinstance(setting.value, str):
            yield setting.value, setting.place


def _presets(suite: Suite) -> Iterator[tuple[str, Place]]:
    """A project that a package defines is known by its name, as in `...presets.tabletWebkit`."""
    for config in suite.runners.playwright:
        for projects in config.options.get("projects").found:
            for node in projects.node.walk():
                is_whole = node.parent is projects.node or isinstance(node.parent, Spread)
                if isinstance(node, Member) and is_whole:
                    place = place_of_written(projects.at(node))
                    yield from ((word, place) for word in words(node.name))


def _texts(written: Expression) -> Iterator[tuple[str, Place]]:
    for node in written.node.walk():
        text: Node = unaliased(node) if isinstance(node, Name) else node
        is_a_name = isinstance(node.parent, Property) and node.parent.name == "name"
        if isinstance(text, Text) and not is_a_name:
            yield text.value, place_of_written(written.at(node))
