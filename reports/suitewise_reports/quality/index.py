"""Which tests hold a step, as the bits of an integer.

A few operations on such integers ask a question of the whole suite at once, however many of its
tests are alike. An index that nominates pairs to compare slows to a crawl on a suite whose tests
all begin with the same steps.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from suitewise_reports.quality.profile import Profile

# A step that more tests than this hold is the suite's common set-up.
_COMMON = 20


class Index:
    """The holders of each step. Bit n stands for `tests[n]`; the shortest tests come first."""

    def __init__(
        self, tests: Iterable[Profile], keys: Callable[[Profile], Iterable[Hashable]]
    ) -> None:
        self.tests = sorted(tests, key=lambda test: (len(test.identities), test.place))
        self._numbers: dict[Hashable, list[int]] = defaultdict(list)
        for number, test in enumerate(self.tests):
            for key in set(keys(test)):
                self._numbers[key].append(number)
        self._common = {key: _bits(n) for key, n in self._numbers.items() if len(n) > _COMMON}

    def holders(self, key: Hashable) -> int:
        return self._common.get(key) or _bits(self._numbers[key])

    def count(self, key: Hashable) -> int:
        return len(self._numbers[key])

    def is_common(self, key: Hashable) -> bool:
        return key in self._common

    def after(self, number: int) -> int:
        return (1 << len(self.tests)) - (2 << number)

    def members(self, bits: int) -> Iterator[Profile]:
        """Shortest first."""
        while bits:
            lowest = bits & -bits
            yield self.tests[lowest.bit_length() - 1]
            bits ^= lowest


def _bits(numbers: list[int]) -> int:
    """`numbers` ascend."""
    first = numbers[0]
    return sum(1 << number - first for number in numbers) << first
