import random
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from suitewise_reports.quality import similar, variations
from suitewise_reports.quality.containment import containing_pairs
from suitewise_reports.quality.overlap import overlap
from suitewise_reports.quality.profile import Aspect, Profile, Step
from suitewise_reports.quality.variations import one_value_overlaps


def suite(rows):
    steps = ([Step(str(word), Aspect.ROUTE, "key", (str(word),)) for word in row] for row in rows)
    return [Profile(f"/{number:05}", None, "", own, (), None) for number, own in enumerate(steps)]


def unordered(pairs):
    return {frozenset(pair) for pair in pairs}


@given(st.lists(st.lists(st.integers(0, 11), min_size=1, max_size=14), max_size=15))
def test_the_index_finds_what_comparing_every_pair_finds(rows):
    tests = suite(rows)
    expected = [
        (a, b)
        for a, b in combinations(tests, 2)
        if 5 * len(a.identities & b.identities) >= 4 * min(len(a.identities), len(b.identities))
    ]
    assert unordered(containing_pairs(tests, len(tests))) == unordered(expected)


@given(st.lists(st.lists(st.sampled_from("abcd"), min_size=3, max_size=5), min_size=2, max_size=8))
def test_the_index_finds_every_pair_one_value_apart(rows):
    tests = suite(rows)
    expected = [pair for pair in combinations(tests, 2) if overlap(*pair).is_one_value_apart]
    assert unordered(pair[:2] for pair in one_value_overlaps(tests, len(tests))) == unordered(
        expected
    )


def test_the_closest_container_comes_first():
    short, far, close = suite(["abcde", "abcdefghij", "abcdxy"])
    assert [b for a, b in containing_pairs([far, close, short], 1) if a is short] == [close]


def test_shared_set_up_makes_no_pairs_and_hides_none(monkeypatch):
    compared = []
    for module in (similar, variations):
        monkeypatch.setattr(
            module, "overlap", lambda *pair: compared.append(pair) or overlap(*pair)
        )
    rows = [[*range(20), f"act {n}", f"more {n}", f"check {n}"] for n in range(2000)]
    rows.append([*rows[7], "one more"])
    random.Random(1).shuffle(rows)
    (pair,) = similar.near_duplicates(suite(rows))
    assert (pair.mine.sequence[-1], pair.relation, set(compared)) == (
        "check 7",
        "subset",
        {pair[:2]},
    )


def test_a_large_family_gives_rows_in_proportion():
    found = similar.near_duplicates(suite([[*range(5), f"name {n}"] for n in range(500)]))
    assert len({test for pair in found for test in pair[:2]}) == 500
    assert len(found) <= 1500
