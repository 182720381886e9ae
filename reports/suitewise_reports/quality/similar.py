"""The `similar` report: one test's overlaps, or the suite's near-duplicates."""

from suitewise_reports.output.blocks import Cell, Table
from suitewise_reports.output.plain import counted
from suitewise_reports.quality.containment import containing_pairs
from suitewise_reports.quality.corpus import Corpus
from suitewise_reports.quality.overlap import (
    UNRELATED,
    Overlap,
    best,
    overlap,
    overlaps_with,
    ranked,
)
from suitewise_reports.quality.profile import Aspect, Profile
from suitewise_reports.quality.sheet import Closing, Sheet
from suitewise_reports.quality.variations import one_value_overlaps

# A family of a thousand alike tests must not become half a million rows.
_PAIRS_PER_TEST = 3
_COLUMNS = ("jaccard", "shared/mine", "scenario", "relation", *Aspect, "difference")
_TABLE_COLUMNS = (*_COLUMNS[:2], "test")
_NOT_MEASURED = (
    "whether unlike steps take the same route through the product, and what unit tests cover"
)


def similar_sheet(corpus: Corpus, test: Profile, top: int) -> Sheet:
    others = [other for other in corpus.comparable() if other.place != test.place]
    found = overlaps_with(test, others)
    shown = best(found, top)
    notes = [
        f"{corpus.name(test)} overlaps {len(found):,} of {counted(len(others), 'other test')}."
        + (" Each relation says what it is to the test in that row." if found else "")
    ]
    if left_out := sum(pair.is_one_value_apart for pair in found if pair not in shown):
        notes.append(f"--top leaves out {counted(left_out, 'test')} one value away from it.")
    return Sheet(
        _COLUMNS,
        [_row(corpus, pair) for pair in shown],
        Table(_TABLE_COLUMNS, [_table_row(corpus, pair) for pair in shown]),
        _closing(corpus, notes, "What would go unchecked if this test were gone?"),
    )


def duplicates_sheet(corpus: Corpus, top: int | None) -> Sheet:
    tests = corpus.comparable()
    found = near_duplicates(tests)
    shown = found[:top]
    notes = [f"{counted(len(found), 'near-duplicate pair')} among {counted(len(tests), 'test')}."]
    if found:
        notes.append(
            "Each relation says what the first test is to the second. Of a large family only the"
            " closest pairs are listed; `quality similar TEST` has the rest."
        )
    return Sheet(
        (*_COLUMNS[:3], "other", *_COLUMNS[3:]),
        [_row(corpus, pair, corpus.name(pair.mine)) for pair in shown],
        Table(_TABLE_COLUMNS, [_table_row(corpus, p, corpus.titled(p.mine)) for p in shown]),
        _closing(corpus, notes, "In each pair, which test takes the coverage for what they share?"),
    )


def near_duplicates(tests: list[Profile]) -> list[Overlap]:
    """Ranked, each pair once, with the shorter test first."""
    found = {pair[:2]: pair for pair in one_value_overlaps(tests, _PAIRS_PER_TEST)}
    for pair in containing_pairs(tests, _PAIRS_PER_TEST):
        if pair not in found:
            found[pair] = overlap(*pair)
    return ranked(pair for pair in found.values() if pair.relation != UNRELATED)


def relation_text(pair: Overlap) -> str:
    return f"{pair.relation} ({pair.change})" if pair.change else pair.relation


def aspects_text(pair: Overlap) -> str:
    return ", ".join(f"{aspect} {pair.on(aspect)}" for aspect in Aspect)


def _figures(pair: Overlap) -> tuple[str, str]:
    return f"{pair.jaccard:.2f}", f"{pair.shared}/{len(pair.mine.identities)}"


def _row(corpus: Corpus, pair: Overlap, *first: str) -> tuple[str, ...]:
    named = (*first, corpus.name(pair.theirs))
    return (*_figures(pair), *named, pair.relation, *map(pair.on, Aspect), pair.change or "")


def _table_row(corpus: Corpus, pair: Overlap, *first: str) -> tuple[Cell, ...]:
    about = f"  {relation_text(pair)}", f"  {aspects_text(pair)}"
    lines: Cell = [*first, corpus.titled(pair.theirs), *about]
    return pair.jaccard, _figures(pair)[1], lines


def _closing(corpus: Corpus, notes: list[str], question: str) -> Closing:
    return Closing([*notes, *corpus.skipped_notes(with_steps=True)], _NOT_MEASURED, question)
