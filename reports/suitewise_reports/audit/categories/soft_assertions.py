"""14. Soft Assertion Coverage."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from suitewise.syntax.flow import statement_of
from suitewise.syntax.nodes import Block, Node
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Effect, Kind
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import (
    Action,
    Category,
    Count,
    NotApplicable,
    Reading,
    Share,
    at_most,
    never,
    some,
)

BLOCK = 4
_SOFTEN = Action(
    "Use `expect.soft()` in blocks of checks",
    "Where several independent things on one screen are checked in a row, write `expect.soft()`"
    " so that one run reports them all.",
    "S",
)
SOFT = Count("soft-assertions", "Soft assertions", some(2), _SOFTEN)
HARD_BLOCKS = Share(
    "hard-blocks",
    f"Blocks of {BLOCK} or more UI checks in a row with no soft assertion",
    at_most({5: 10, 4: 40}, 3),
    _SOFTEN,
)
ONLY_HARD = Count(
    "only-hard-blocks",
    f"Blocks of {BLOCK} or more UI checks in a row, in a suite with no soft assertion",
    never(1),
    _SOFTEN,
)


class Run(NamedTuple):
    """Checks that follow each other."""

    place: Place
    length: int
    is_soft: bool


def measure(suite: Suite) -> Iterator[Reading]:
    soft = SOFT.of(suite.places(Kind.SOFT))
    runs = list(runs_of_checks(suite))
    if not soft.value and all(run.length == 1 for run in runs):
        raise NotApplicable("No test was seen to make two UI checks in a row.")
    longest = sorted(runs, key=lambda run: -run.length)[:1]
    yield soft if soft.value else soft._replace(places=[run.place for run in longest])
    if not soft.value:
        yield ONLY_HARD.of(hard_blocks(runs))
    else:
        yield from HARD_BLOCKS.of(hard_blocks(runs), sum(run.length >= BLOCK for run in runs))


def hard_blocks(runs: Sequence[Run]) -> list[Place]:
    return [run.place for run in runs if run.length >= BLOCK and not run.is_soft]


def runs_of_checks(suite: Suite) -> Iterator[Run]:
    soft = {effect.call for effect in suite.effects(Kind.SOFT)}
    statements = {
        statement_of(effect.call): effect for effect in suite.effects(*ASSERTIONS) if _is_ui(effect)
    }
    blocks: dict[Node | None, None] = dict.fromkeys(each.parent for each in statements)
    for block in blocks:
        items = block.items if isinstance(block, Block) else ()
        for is_check, group in groupby(items, statements.__contains__):
            if is_check:
                effects = [statements[each] for each in group]
                yield _run(
                    effects[0].place, len(effects), any(effect.call in soft for effect in effects)
                )
    for case in suite.running:
        in_browser = case.is_gherkin and not case.kinds.isdisjoint((Kind.ACTION, Kind.NAVIGATION))
        outcomes = groupby(case.steps if in_browser else (), lambda step: step.checks)
        for steps in (list(group) for is_check, group in outcomes if is_check):
            if all(step.is_defined for step in steps):
                yield _run(steps[0].place, len(steps), any(s.does(Kind.SOFT) for s in steps))


def _run(place: Place, length: int, is_soft: bool) -> Run:
    return Run(place.noting(f"{length} checks in a row"), length, is_soft)


def _is_ui(effect: Effect) -> bool:
    """Checks on plain data are not awaited, and are best made as one `toEqual`."""
    statement = statement_of(effect.call)
    return b"await" in effect.file.source.data[statement.start : effect.call.end]


CATEGORY = Category(
    14,
    "Soft Assertion Coverage",
    weight=1,
    impact="The first failed check hides the rest of its block, so each fault costs another run.",
    signals=(SOFT, HARD_BLOCKS, ONLY_HARD),
    measure=measure,
)
