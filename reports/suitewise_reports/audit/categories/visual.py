"""17. Visual Regression Coverage."""

import os
import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.files.paths import relative
from suitewise.source import Source
from suitewise_reports.audit.evidence.effects import Kind
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import Action, Category, Count, Fact, Reading, at_least, never

_COMPARE = Action(
    "Compare the key screens with baselines",
    "Add `await expect(page).toHaveScreenshot()` (`@wdio/visual-service` in WebdriverIO) for the"
    " screens that matter most, and commit the images.",
    "M",
)
_DOCUMENT = Action(
    "Write down how baselines are updated",
    "Say in the README who runs `--update-snapshots`, where, and how the images are reviewed.",
    "S",
)
COMPARISONS = Count(
    "comparisons", "Comparisons with a baseline", at_least({5: 3, 4: 1}, 1), _COMPARE
)
UNCOMPARED = Count("uncompared", "Screenshots in tests that compare none", never(4), _COMPARE)
BASELINES = Fact("baselines", "Baseline images are in the repository", 3, _COMPARE)
WORKFLOW = Fact("update-workflow", "Updating them is documented or scripted", 3, _DOCUMENT)


def measure(suite: Suite) -> Iterator[Reading]:
    comparing = (Kind.BASELINE, Kind.HOSTED_BASELINE)
    yield COMPARISONS.of(suite.places(*comparing))
    yield UNCOMPARED.of(
        effect.place
        for case in suite.running
        if case.kinds.isdisjoint(comparing)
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
        yield WORKFLOW.of(_instructions(suite, paths), instead=local[:1])


def _files(suite: Suite) -> Iterator[str]:
    workspace, inventory = suite.workspace, suite.inventory

    def is_excluded(folder: str) -> bool:
        return workspace.settings(os.path.dirname(folder)).excludes(folder, is_folder=True)

    yield from sorted(workspace.files.walk(inventory.home, is_excluded))
    for folder in inventory.upward:
        yield from (os.path.join(folder, name) for name in workspace.files.names(folder))


def _instructions(suite: Suite, paths: list[str]) -> Place | None:
    updating = rf"(?i)update[-_ :]?{wordlists.BASELINES.regex}|playwright test.* -u\b"
    texts = [path for path in paths if path.endswith((".md", ".mdx", "package.json", "Makefile"))]
    for path in (*texts, *(pipeline.path for pipeline in suite.delivery.pipelines)):
        try:
            source = Source(suite.workspace.files.read(path))
        except Unreadable:
            continue
        if found := re.search(updating.encode(), source.data):
            return Place(path, source.line_of(found.start()))
    return None


CATEGORY = Category(
    17,
    "Visual Regression Coverage",
    weight=1,
    impact="A broken layout passes every functional check, and is caught only if someone looks.",
    signals=(COMPARISONS, UNCOMPARED, BASELINES, WORKFLOW),
    measure=measure,
    question="Which screens would cost most if they looked wrong, and do they have a baseline?",
)
