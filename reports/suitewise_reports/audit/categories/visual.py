"""17. Visual Regression Coverage."""

import os
import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.files.paths import relative
from suitewise.source import Source
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.rubric import ANY, Action, Count, Fact, Reach, Readings, category

_COMPARE = Action(
    "Compare the key screens with baselines",
    "Add `await expect(page).toHaveScreenshot()` for the screens that matter most, and commit the"
    " images.",
    webdriverio="Add `@wdio/visual-service`, and `toMatchScreenSnapshot()` for the key screens.",
    cucumber="Compare `page.screenshot()` of the key screens with committed images.",
)
_DOCUMENT = Action(
    "Write down how baselines are updated",
    "Say in the README who updates the images, with which command, and who reviews them.",
)
_COMPARING = (Kind.BASELINE, Kind.HOSTED_BASELINE)
COMPARISONS = Reach(
    "comparisons", "Tests that compare with a baseline", {5: 10, 4: 3, 3: ANY, 1: None}, _COMPARE
)
UNCOMPARED = Count(
    "uncompared", "Screenshots in tests that compare none", {5: 0, 4: None}, _COMPARE
)
BASELINES = Fact("baselines", "Baseline images are in the repository", 3, _COMPARE)
WORKFLOW = Fact("update-workflow", "Updating them is documented or scripted", 3, _DOCUMENT)


@category(17, "Visual Regression Coverage", weight=1)
def measure(suite: Suite) -> Readings:
    """A broken layout passes every functional check, and is caught only if someone looks.

    Which screens would cost most if they looked wrong, and do they have a baseline?
    """
    yield COMPARISONS.of(suite, *_COMPARING)
    yield UNCOMPARED.of(
        effect.place
        for case in suite.running
        if not case.where(*_COMPARING)
        for effect in case.effects
        if effect.kind is Kind.SCREENSHOT
    )
    # A service keeps its baselines, and has its own way to approve a change.
    if (local := suite.places(Kind.BASELINE)) and not suite.effects(Kind.HOSTED_BASELINE):
        paths = list(_files(suite))
        home = suite.inventory.home
        images = (relative(path, home) for path in paths if path.endswith(".png"))
        is_kept = any(map(wordlists.BASELINE_FOLDERS.search, images))
        is_moved = suite.runners.mention("^snapshot(?:Dir|PathTemplate)$")
        yield BASELINES.of(local[0] if is_kept else is_moved, instead=local[:1])
        readme = [Place(path, 1) for path in paths if path == os.path.join(home, "README.md")]
        yield WORKFLOW.of(_instructions(suite, paths), instead=(readme or local)[:1])


def screens(suite: Suite) -> Iterator[tuple[str, str, Place]]:
    """For each comparison of each test: the address last opened, the baseline's name, the test."""
    for case in (each for each in suite.running if each.where(*_COMPARING)):
        address = ""
        for effect in (effect for step in case.all_steps for effect in step.effects):
            if effect.kind is Kind.NAVIGATION:
                address = effect.detail
            elif effect.kind in _COMPARING:
                yield address, effect.detail, case.place


def _files(suite: Suite) -> Iterator[str]:
    workspace, inventory = suite.workspace, suite.inventory

    def is_excluded(folder: str) -> bool:
        return workspace.settings(os.path.dirname(folder)).excludes(folder, is_folder=True)

    yield from sorted(workspace.files.walk(inventory.home, is_excluded))
    for folder in inventory.upward:
        yield from (os.path.join(folder, name) for name in workspace.files.names(folder))


def _instructions(suite: Suite, paths: list[str]) -> Place | None:
    updating = rf"(?i)(?<!\x22)update[-_ :]?{wordlists.BASELINES.regex}|playwright test.* -u\b"
    texts = [path for path in paths if path.endswith((".md", ".mdx", "package.json", "Makefile"))]
    for path in (*texts, *(pipeline.path for pipeline in suite.delivery.pipelines)):
        try:
            source = Source(suite.workspace.files.read(path))
        except Unreadable:
            continue
        if found := re.search(updating.encode(), source.data):
            return Place(path, source.line_of(found.start()))
    return None
