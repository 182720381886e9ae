"""14. Soft Assertion Coverage."""

from itertools import groupby

from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.rubric import (
    ANY,
    Action,
    Count,
    NotApplicable,
    Reach,
    Readings,
    Share,
    category,
)

BLOCK = 4
_SOFTEN = Action(
    "Use soft assertions in blocks of checks",
    "Where several independent things on one screen are checked in a row, write `expect.soft()`"
    " so that one run reports them all.",
)
SOFT = Reach(
    "soft-assertions", "Tests with a soft assertion", {5: 10, 4: 3, 3: ANY, 2: None}, _SOFTEN
)
HARD_BLOCKS = Share(
    "hard-blocks",
    f"Blocks of {BLOCK} or more UI checks in a row with no soft assertion",
    {5: 10, 4: 40, 3: None},
    _SOFTEN,
)
ONLY_HARD = Count(
    "only-hard-blocks",
    f"Blocks of {BLOCK} or more UI checks in a row, in a suite with no soft assertion",
    {5: 0, 1: None},
    _SOFTEN,
)


@category(14, "Soft Assertion Coverage", weight=1)
def measure(suite: Suite) -> Readings:
    """The first failed check hides the rest of its block, so each fault costs another run."""
    soft, hard = SOFT.of(suite, Kind.SOFT), blocks(suite, Kind.BLOCK)
    candidates = hard or blocks(suite, Kind.BLOCK, 2)
    if not soft.value and not candidates:
        raise NotApplicable("No test was seen to make two UI checks in a row.")
    yield soft._replace(
        places=soft.places or candidates[:1], lacking=candidates[: len(soft.lacking or ())]
    )
    if soft.value:
        yield from HARD_BLOCKS.of(hard, len(hard) + len(blocks(suite, Kind.SOFT_BLOCK)))
    else:
        yield ONLY_HARD.of(hard)


def blocks(suite: Suite, kind: Kind, least: int = BLOCK) -> list[Place]:
    """Checks that follow each other, hard or soft, the longest first."""
    found = {effect.place: int(effect.detail) for effect in suite.effects(kind)}
    for case in suite.running:
        in_browser = case.is_gherkin and case.where(Kind.ACTION, Kind.NAVIGATION)
        outcomes = groupby(case.steps if in_browser else (), lambda s: s.checks and s.is_defined)
        for steps in (list(group) for is_check, group in outcomes if is_check):
            if any(step.does(Kind.SOFT) for step in steps) == (kind is Kind.SOFT_BLOCK):
                found[steps[0].place] = len(steps)
    longest = sorted(found.items(), key=lambda pair: -pair[1])
    return [place.noting(f"{n} checks in a row") for place, n in longest if n >= least]
