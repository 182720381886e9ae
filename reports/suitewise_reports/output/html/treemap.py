"""Lays tiles out by area, as near to squares as the squarified method gets."""

from collections.abc import Sequence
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
    ordered = sorted((tile for tile in tiles if tile.size > 0), key=lambda tile: -tile.size)
    total = sum(tile.size for tile in ordered)
    areas = [tile.size * WIDTH * HEIGHT / total for tile in ordered]
    placed: list[PlacedTile] = []
    x, y = 0.0, 0.0
    while len(placed) < len(ordered):
        upright = WIDTH - x >= HEIGHT - y
        side = HEIGHT - y if upright else WIDTH - x
        row = _best_row(areas[len(placed) :], side)
        depth, along = sum(row) / side, 0.0
        for area in row:
            length = area / depth
            box = (x, y + along, depth, length) if upright else (x + along, y, length, depth)
            placed.append(PlacedTile(ordered[len(placed)], *(round(value, 2) for value in box)))
            along += length
        x, y = (x + depth, y) if upright else (x, y + depth)
    return placed


def _best_row(areas: list[float], side: float) -> list[float]:
    def worst_aspect(count: int) -> float:
        squared_depth = (sum(areas[:count]) / side) ** 2
        return max(areas[0] / squared_depth, squared_depth / areas[count - 1])

    count = 1
    while count < len(areas) and worst_aspect(count + 1) <= worst_aspect(count):
        count += 1
    return areas[:count]
