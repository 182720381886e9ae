import math
from fractions import Fraction
from itertools import product

import pytest

from suitewise.quality.formula import Grades

# The ten calibration scenarios of lgse/strata.
CALIBRATION = [
    (5, 5, 4, 4, 84),
    (4, 4, 4, 3, 52),
    (5, 3, 4, 4, 42),
    (3, 4, 4, 5, 54),
    (4, 2, 4, 3, 17),
    (3, 3, 3, 5, 31),
    (3, 2, 3, 4, 14),
    (2, 2, 3, 1, 7),
    (2, 2, 3, 3, 10),
    (2, 1, 2, 2, 0),
]


def test_the_integer_form_is_the_exact_fraction_rounded_half_up():
    for i, c, k, d in product(range(1, 6), repeat=4):
        exact = 100 * Fraction(c - 1, 4) * Fraction(3 * (i - 1) + 3 * (k - 1) + 2 * (d - 1), 32)
        assert Grades(i, c, k, d).score == math.floor(exact + Fraction(1, 2))


@pytest.mark.parametrize("row", CALIBRATION)
def test_calibration(row):
    assert Grades(*row[:4]).score == row[4]
