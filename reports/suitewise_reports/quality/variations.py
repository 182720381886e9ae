"""Finds, for every test, the tests that hold all of its steps but for one value."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, reduce
from itertools import islice
from operator import and_

from suitewise_reports.quality.index import Index
from suitewise_reports.quality.overlap import Overlap, overlap
from suitewise_reports.quality.profile import Profile, Step

# The index knows nothing of order, so a candidate may fail; this many are tried for each wanted.
_TRIES = 3


def one_value_overlaps(tests: Sequence[Profile], each: int) -> Iterator[Overlap]:
    """Each test with up to `each` others that have at least as many distinct steps."""
    blanks = cache(_blanks)

    def keys(test: Profile) -> Iterator[Hashable]:
        yield test.sequence
        yield from test.identities
        for step in test.steps:
            for blanked in blanks(step).values():
                yield from blanked

    index = Index(tests, keys)
    for number, test in enumerate(index.tests):
        steps = sorted(set(test.steps), key=lambda step: index.count(step.identity))
        others = index.after(number) & ~index.holders(test.sequence)
        candidates = _candidates(index, [(step, blanks(step)) for step in steps], others)
        tried = islice(index.members(candidates), each * _TRIES)
        compared = (overlap(test, other) for other in tried)
        yield from islice((pair for pair in compared if pair.is_one_value_apart), each)


def _candidates(index: Index, steps: list[tuple[Step, dict[str, set[int]]]], among: int) -> int:
    """`steps` come rarest first, so that most values are ruled out at once."""
    holders = cache(index.holders)
    # Those that hold every step as it is would keep each value in the running to the end.
    found = reduce(and_, (holders(step.identity) for step, _ in steps), among)
    among ^= found
    for value in {value for _, blanks in steps for value in blanks}:
        fitting = among
        for step, blanks in steps:
            allowed = holders(step.identity)
            for key in blanks.get(value, ()):
                allowed |= holders(key)
            if not (fitting := fitting & allowed):
                break
        found |= fitting
    return found


def _blanks(step: Step) -> dict[str, set[int]]:
    """For each value, hashes of the step without it: in one of its places, or in all of them."""
    places: dict[str, list[int]] = defaultdict(list)
    whole = hash(step.form)
    for place, value in enumerate(step.values):
        part = hash(f"{place} {value}") - hash(f"{place}")
        places[value.casefold()].append(part)
        whole += part
    return {
        value: {whole - sum(parts), *(whole - part for part in parts)}
        for value, parts in places.items()
    }
