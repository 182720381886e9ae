"""18. Trace & Artifact Configuration. Category 9 asks some of the same."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.membership.options import ON_RETRY, Options
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.evidence.runners import Setting
from suitewise_reports.audit.rubric import Action, Fact, Readings, category

KEEP_ARTIFACTS = Action(
    "Keep a trace, a video and a screenshot of each failure",
    "Under `use`, set `trace: 'retain-on-failure'`, `video: 'retain-on-failure'` and"
    " `screenshot: 'only-on-failure'`.",
    "config",
    webdriverio="Add `wdio-video-reporter`, and call `browser.saveScreenshot()` in an after hook.",
    cucumber="Give `newContext()` a `recordVideo`, and attach `page.screenshot()` in `After`.",
)
ADD_REPORTER = Action(
    "Configure an HTML reporter",
    "Set `reporter: [['list'], ['html', { open: 'never' }]]`.",
    "config",
    webdriverio="Add `allure` to `reporters`.",
    cucumber="Add `html:report.html` to `format`.",
)
PUBLISH = Action(
    "Publish the report from CI, also when tests fail",
    "Keep the report's folder as an artifact of the job, whether or not the tests pass.",
    "pipeline",
    github="Upload the report with `actions/upload-artifact` and `if: ${{ !cancelled() }}`.",
    gitlab="List the report's folder under `artifacts: paths`, with `when: always`.",
    jenkins="Call `archiveArtifacts` on the report's folder in `post { always { … } }`.",
    azure="Add `PublishPipelineArtifact` for the report's folder, with `condition: always()`.",
)
# What keeps each artifact in a hook or a fixture, and the word for it in another runner's config.
_BY_HAND = {
    "trace": (Kind.TRACE, r"^tracing$"),
    "video": (Kind.VIDEO, r"video-reporter|^video$"),
    "screenshot": (Kind.SCREENSHOT, r"^(?:save|take)Screenshot$"),
}
_CONSOLE_ONLY = {"list", "line", "dot", "null", "spec", "progress", "concise", "summary"}
ANY = Fact("any-artifact", "A failure leaves a trace, a video or a screenshot", 1, KEEP_ARTIFACTS)
TRACE = Fact("trace", "A trace is kept", 3, KEEP_ARTIFACTS)
VIDEO = Fact("video", "A video is kept", 4, KEEP_ARTIFACTS)
SCREENSHOT = Fact("screenshot", "A screenshot is kept", 4, KEEP_ARTIFACTS)
REPORT = Fact("html-report", "An HTML report is made", 3, ADD_REPORTER)
PUBLISHED = Fact("artifacts-published", "CI publishes them after a failure", 3, PUBLISH)


@category(18, "Trace & Artifact Configuration", weight=2)
def measure(suite: Suite) -> Readings:
    """A failure in CI has to be reproduced locally before anyone can see what happened."""
    signals = (TRACE, VIDEO, SCREENSHOT) if suite.is_playwright else (VIDEO, SCREENSHOT)
    kept = {signal: artifact(suite, signal.id) for signal in signals}
    off = {signal: list(_switched_off(suite, signal.id)) for signal in signals}
    yield ANY.of(*kept.values(), instead=(place for each in off.values() for place in each))
    if any(kept.values()):
        yield from (signal.of(kept[signal], instead=off[signal]) for signal in signals)
    yield REPORT.of(reporter(suite, browsable=True))
    # With no pipeline there is nowhere to publish, which is category 9's matter.
    if suite.delivery.runs:
        yield PUBLISHED.of(published(suite), instead=unpublished(suite))


def artifact(suite: Suite, name: str) -> Place | None:
    """Where a "trace", "video" or "screenshot" is asked for. An unknown value is believed."""
    for setting in _modes(suite, name) if suite.runners.playwright else ():
        if setting.value != "off" and (setting.value not in ON_RETRY or _retries(suite)):
            return setting.place
    return suite.delivery.passes(rf"--{name}[ =](?!off)") or _in_code(suite, name)


def _modes(suite: Suite, name: str) -> list[Setting]:
    return suite.runners.option("use", name, read=Options.mode)


def _switched_off(suite: Suite, name: str) -> Iterator[Place]:
    """The settings that were meant to keep an artifact, or that forbid it."""
    for each in _modes(suite, name):
        if isinstance(each.value, str):
            hint = " needs retries" * (each.value in ON_RETRY)
            yield each.place.noting(f"{name}: '{each.value}'{hint}")


def reporter(suite: Suite, *, browsable: bool) -> Place | None:
    """One that writes a file, or with `browsable`, a page."""
    runners = suite.runners
    key = "reporter" if runners.playwright else "reporters"
    for setting in (*runners.option(key), *(runners.option("format") if runners.others else ())):
        if setting.node is None or wordlists.PAGE_REPORTERS.search(setting.words):
            return setting.place
        if not browsable and not set(setting.words.split()) <= _CONSOLE_ONLY:
            return setting.place
    in_pipeline = suite.delivery.passes(rf"--reporter[ =]\S*{wordlists.PAGE_REPORTERS.regex}")
    return in_pipeline or (None if runners.playwright else _built_afterwards(suite))


def published(suite: Suite) -> Place | None:
    uploads = suite.delivery.uploads
    return next((each.place for each in uploads if each.after_failure and each.is_diagnostic), None)


def unpublished(suite: Suite) -> list[Place]:
    """What to cite when nothing is published."""
    return [
        each.place.noting("results only" if each.after_failure else "not reached after a failure")
        for each in suite.delivery.uploads
    ] or [run.place.noting("the tests run here") for run in suite.delivery.runs]


def _retries(suite: Suite) -> bool:
    is_set = any(setting.value != 0 for setting in suite.runners.option("retries"))
    return is_set or suite.delivery.passes(r"--retries[ =](?!0)") is not None


def _in_code(suite: Suite, name: str) -> Place | None:
    kind, in_config = _BY_HAND[name]
    around = (each for case in suite.running for each in case.background if each.kind is kind)
    if found := next(around, None):
        return found.place
    return None if suite.runners.playwright else suite.runners.mention(in_config)


def _built_afterwards(suite: Suite) -> Place | None:
    """Cucumber's JSON is often turned into a page by a later step."""
    lines = ((each.place, suite.shown_line(each.place)) for each in suite.delivery.uploads)
    return next(
        (place for place, line in lines if re.search("HTML|allure|cucumber[ (]", line)), None
    )
