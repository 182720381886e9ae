"""Finds the tests that may differ in a single value, by hashing each with one value left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from suitewise_reports.quality.profile import Profile


def varying_pairs(tests: Sequence[Profile], each: int) -> Iterator[tuple[Profile, Profile]]:
    """Candidates to confirm. In a large family, a test is paired with the next `each` only."""
    by_form: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
    for test in tests:
        by_form[tuple(step.form for step in test.steps)].append(test)
    for alike in by_form.values():
        if len(alike) < 2:
            continue
        for family in _families(alike):
            for start, first in enumerate(family):
                yield from ((alike[first], alike[o]) for o in family[start + 1 : start + 1 + each])


def _families(tests: list[Profile]) -> set[tuple[int, ...]]:
    """Groups of tests, by number, that agree once one value is blanked. Their forms are equal."""
    rows = [[value.casefold() for step in test.steps for value in step.values] for test in tests]
    # Only places where the tests differ matter, and places that always agree count as one.
    columns = [*dict.fromkeys(c for c in zip(*rows, strict=True) if len(set(c)) > 1)]
    families: dict[tuple[int, tuple[int, ...]], list[int]] = defaultdict(list)
    for number, row in enumerate(zip(*columns, strict=True)):
        hashes = [hash(f"{place} {value}") for place, value in enumerate(row)]
        whole = sum(hashes)
        places: dict[str, list[int]] = defaultdict(list)
        for place, value in enumerate(row):
            places[value].append(place)
            families[whole - hashes[place], (place,)].append(number)
        for blanked in places.values():
            if len(blanked) > 1:
                families[whole - sum(hashes[p] for p in blanked), tuple(blanked)].append(number)
    return {tuple(family) for family in families.values() if len(family) > 1}
