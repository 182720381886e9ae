"""Lines are matched a window at a time, and the result is still a true and short diff."""

from difflib import unified_diff

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.line_diff import LineMatcher
from suitewise_reports.output.diffs import diff_lines
from tests.support.work import assert_grows_in_step

RUNS = st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 300)), max_size=5)


def fixed_throughout(size):
    old = [line for n in range(size) for line in (f"// {n}\n", f"click({n});\n")]
    return old, [line.replace("click", "await click") for line in old]


@given(RUNS, RUNS)
def test_the_changes_lead_from_the_old_lines_to_the_new(old_runs, new_runs):
    old, new = (
        [f"{word}{n}" for word, size in runs for n in range(size)] for runs in (old_runs, new_runs)
    )
    rebuilt = []
    for change, start, end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        rebuilt += old[start:end] if change == "equal" else new[new_start:new_end]
    assert rebuilt == new


LONG = [f"{n}\n" for n in range(1500)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        fixed_throughout(300),
        (LONG, LONG[:150] + LONG[900:]),
        (LONG, [*LONG[:700], "new\n", *LONG[700:]]),
        (["a\n"], []),
        ([], ["a\n"]),
    ],
)
def test_the_diff_is_that_of_the_whole_files(old, new):
    shown = diff_lines("a", "".join(old), "".join(new), colour=False)
    assert [f"{line}\n" for line in shown][2:] == list(unified_diff(old, new))[2:]


def test_the_work_grows_in_step_with_the_fixes():
    def prepare(size):
        before, after = map("".join, fixed_throughout(size))
        return lambda: list(diff_lines("a", before, after, colour=False))

    assert_grows_in_step(prepare, 600)
