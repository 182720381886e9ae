from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise_reports.output.blocks import Badge, Tile
from suitewise_reports.output.html.treemap import HEIGHT, WIDTH, placed_tiles


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=30))
def test_tiles_fill_the_map_in_proportion_without_overlap(sizes):
    boxes = placed_tiles([Tile("a", size, Badge("well", "good"), "") for size in sizes])
    assert len(boxes) == len(sizes)
    for box in boxes:
        share = box.width * box.height / (WIDTH * HEIGHT)
        assert share == pytest.approx(box.tile.size / sum(sizes), abs=1e-4)
        assert box.x + box.width < WIDTH + 0.1
        assert box.y + box.height < HEIGHT + 0.1
    for a, b in combinations(boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 0.1
