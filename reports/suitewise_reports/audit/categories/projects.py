"""16. Multi-Project Configuration."""

import os

from suitewise_reports.audit.categories.matrix import ADD_MOBILE, engines, phones
from suitewise_reports.audit.evidence import Suite
from suitewise_reports.audit.rubric import Action, Count, Fact, NotApplicable, Readings, category

_ADD_BROWSERS = Action(
    "Run the suite in each browser engine",
    "List Chromium, Firefox and WebKit under `projects`.",
    "config",
    webdriverio="List Chrome, Firefox and Safari under `capabilities`.",
    cucumber="Let a variable choose the browser that the hook launches, and run each in CI.",
)
_SPLIT_SMOKE = Action(
    "Set a smoke run apart",
    "Tag the critical tests `@smoke`, and select them with `grep` in a project of their own.",
    "config",
    webdriverio="List the critical specs under `suites`, and run them with `--suite smoke`.",
    cucumber="Tag the critical scenarios `@smoke`, and select them in a profile of their own.",
)
ENGINES = Count(
    "browser-engines",
    "Browser engines in the projects or capabilities",
    {5: 3, 3: 2, 1: None},
    _ADD_BROWSERS,
)
DEVICES = Fact("mobile-project", "A project has a mobile device", 3, ADD_MOBILE)
SMOKE = Fact("smoke-run", "A smoke run is set apart", 4, _SPLIT_SMOKE)


@category(16, "Multi-Project Configuration", weight=1)
def measure(suite: Suite) -> Readings:
    """A fault in a browser that the suite never opens reaches all of that browser's users.

    Do the configured browsers and devices match those of real users?
    """
    found = ENGINES.of(engines(suite))._replace(lacking=())
    if not found.value and suite.runners.has_unknown_projects:
        raise NotApplicable("The projects are computed, and the config names no browser.")
    yield found if found.value else found._replace(figure="none named, so only the default")
    yield DEVICES.of(*(each.place for each in phones(suite)))
    settings = (each for key in ("name", "grep", "suites") for each in suite.runners.option(key))
    selected = (each.place for each in settings if "smoke" in each.words.lower())
    marked = (
        case.place
        for case in suite.running
        if "smoke" in " ".join((*case.tags, *case.path.split(os.sep)[-2:])).lower()
    )
    yield SMOKE.of(*selected, suite.delivery.passes("(?i)smoke"), *marked)
