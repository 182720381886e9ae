"""Matches the lines of a file before and after its fixes, in time that grows with its length."""

from collections.abc import Sequence
from difflib import Match, SequenceMatcher

_WINDOW = 200


class LineMatcher(SequenceMatcher[str]):
    """Looks at a window of lines at a time, since difflib searches all the rest for each change."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        old_at = new_at = 0
        while found := self._blocks_from(old_at, new_at):
            for old_start, new_start, size in found:
                if blocks and (old_start, new_start) == (old_at, new_at):
                    blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + size)
                else:
                    blocks.append(Match(old_start, new_start, size))
                old_at, new_at = old_start + size, new_start + size
        return [*blocks, Match(len(self._old), len(self._new), 0)]

    def _blocks_from(self, old_at: int, new_at: int) -> list[Match]:
        """Those that begin in the window's first half: later ones may lack what is past its end."""
        window = _WINDOW
        while True:
            old, new = self._old[old_at : old_at + window], self._new[new_at : new_at + window]
            is_last = max(len(old), len(new)) < window
            blocks = SequenceMatcher(None, old, new).get_matching_blocks()
            found = [
                Match(old_at + old_start, new_at + new_start, size)
                for old_start, new_start, size in blocks
                if size and (is_last or max(old_start, new_start) < window // 2)
            ]
            if found or is_last:
                return found
            window *= 2
