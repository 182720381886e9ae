"""Lays tiles out by area, by halving the map again and again."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from suitewise_reports.output.blocks import Tile

WIDTH, HEIGHT = 1080, 440
_PADDING = 10
_CHARACTER_WIDTH = 9
_LINE_HEIGHT = 18


class PlacedTile(NamedTuple):
    tile: Tile
    x: float
    y: float
    width: float
    height: float

    @property
    def captions(self) -> list[str]:
        """The lines of text that fit."""
        label = self.tile.label
        room = int((self.width - _PADDING * 1.5) / _CHARACTER_WIDTH)
        rows = int((self.height - _PADDING) / _LINE_HEIGHT) if room >= min(8, len(label)) else 0
        lines = [label if len(label) <= room else "…" + label[1 - room :]]
        lines += [
            text for text in (self.tile.badge.text, self.tile.note) if len(text) <= room * 1.25
        ]
        return lines[: max(0, rows)]


def labelled_tiles(tiles: Sequence[Tile]) -> list[PlacedTile]:
    """The largest tiles: as many as leave each one room for its name."""
    boxes = placed_tiles(tiles)
    while unnamed := sum(not box.captions for box in boxes):
        boxes = placed_tiles([box.tile for box in boxes[: -(unnamed // 4 + 1)]])
    return boxes


def placed_tiles(tiles: Sequence[Tile]) -> list[PlacedTile]:
    """Largest first."""
    ordered = sorted((tile for tile in tiles if tile.size > 0), key=lambda tile: -tile.size)
    return _halved(ordered, 0, 0, WIDTH, HEIGHT)


def _halved(tiles: list[Tile], x: float, y: float, width: float, height: float) -> list[PlacedTile]:
    if len(tiles) < 2:
        return [PlacedTile(t, *(round(n, 2) for n in (x, y, width, height))) for t in tiles]
    sums = list(accumulate(tile.size for tile in tiles))
    count = min(range(1, len(tiles)), key=lambda n: abs(sums[n - 1] * 2 - sums[-1]))
    first, rest, share = tiles[:count], tiles[count:], sums[count - 1] / sums[-1]
    w, h = (width * share, height) if width > height * 1.5 else (width, height * share)
    box = (x + w, y, width - w, height) if h == height else (x, y + h, width, height - h)
    return _halved(first, x, y, w, h) + _halved(rest, *box)
