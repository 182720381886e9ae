"""Finds, for every test, the tests that hold nearly all of its steps."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from suitewise_reports.quality.index import Index
from suitewise_reports.quality.overlap import NEAR
from suitewise_reports.quality.profile import Profile


def containing_pairs(tests: Iterable[Profile], each: int) -> Iterator[tuple[Profile, Profile]]:
    """Each test with the `each` most alike of those, no shorter, that nearly contain it.

    Common set-up alone makes no pair: half of the test's other steps must be shared too.
    """
    index = Index(tests, lambda test: test.identities)
    for number, test in enumerate(index.tests):
        size = len(test.identities)
        rare = [step for step in test.identities if not index.is_common(step)]
        counts = _Counts(index.holders(step) for step in rare if index.count(step) > 1)
        candidates = counts.at_least(math.ceil(len(rare) / 2), index.after(number))
        if not candidates or not size:
            continue
        counts.add(map(index.holders, filter(index.is_common, test.identities)))
        jaccard: dict[Profile, float] = {}
        for shared in range(size, math.ceil(NEAR * size) - 1, -1):
            reaching = counts.at_least(shared, candidates)
            candidates ^= reaching
            # Of those that share equally many steps, the shortest are most alike, and come first.
            for other in islice(index.members(reaching), each):
                jaccard[other] = shared / (size + len(other.identities) - shared)
        closest = sorted(jaccard, key=jaccard.__getitem__, reverse=True)
        yield from ((test, other) for other in closest[:each])


class _Counts:
    """A count per test, in binary: bit n of `_digits[d]` is digit d of test n's count."""

    def __init__(self, sets: Iterable[int]) -> None:
        self._digits: list[int] = []
        self.add(sets)

    def add(self, sets: Iterable[int]) -> None:
        digits = self._digits
        for carry in sets:
            place = 0
            while carry:
                if place == len(digits):
                    digits.append(0)
                digits[place], carry = digits[place] ^ carry, digits[place] & carry
                place += 1

    def at_least(self, count: int, among: int) -> int:
        if count >> len(self._digits):
            return 0
        reaching = among
        for place, digit in enumerate(self._digits):
            reaching = reaching & digit if count >> place & 1 else reaching | digit
        return reaching & among
