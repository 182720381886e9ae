"""Finds, for every test, the tests that hold nearly all of its steps.

Each step has the set of tests that hold it, as the bits of an integer. Adding up a test's sets
counts the steps that it shares with all the others at once, so the work does not depend on how
many of them are alike. Indexes that nominate pairs to compare slow to a crawl on a suite whose
tests all begin with the same steps.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from suitewise_reports.quality.overlap import NEAR
from suitewise_reports.quality.profile import Profile

# A step that more tests than this hold is the suite's common set-up.
COMMON = 20


def containing_pairs(tests: Sequence[Profile], each: int) -> Iterator[tuple[Profile, Profile]]:
    """Each test with the `each` most alike of those, no shorter, that nearly contain it.

    Common set-up alone makes no pair: half of the test's other steps must be shared too.
    """
    ordered = sorted(tests, key=lambda test: (len(test.identities), test.place))
    holders: dict[str, list[int]] = defaultdict(list)
    for number, test in enumerate(ordered):
        for step in test.identities:
            holders[step].append(number)
    common = {step: _bits(numbers) for step, numbers in holders.items() if len(numbers) > COMMON}
    everyone = (1 << len(ordered)) - 1
    for number, test in enumerate(ordered):
        size, needed = len(test.identities), math.ceil(NEAR * len(test.identities))
        rare = [holders[step] for step in test.identities if step not in common]
        counts = _Counts(_bits(numbers) for numbers in rare if numbers[-1] > number)
        later = everyone >> number + 1 << number + 1
        candidates = counts.at_least(math.ceil(len(rare) / 2), later)
        if not candidates or not size:
            continue
        counts.add(common[step] for step in test.identities if step in common)
        found: list[tuple[float, int]] = []
        for shared in range(size, needed - 1, -1):
            reaching = counts.at_least(shared, candidates)
            candidates ^= reaching
            # Of those that share equally many steps, the shortest are most alike, and come first.
            for other in _lowest(reaching, each):
                found.append((-shared / (size + len(ordered[other].identities) - shared), other))
        yield from ((test, ordered[other]) for _, other in sorted(found)[:each])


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


def _bits(numbers: list[int]) -> int:
    """`numbers` ascend."""
    first = numbers[0]
    return sum(1 << number - first for number in numbers) << first


def _lowest(bits: int, count: int) -> Iterator[int]:
    for _ in range(count):
        if bits:
            lowest = bits & -bits
            yield lowest.bit_length() - 1
            bits ^= lowest
