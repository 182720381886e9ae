import os
import re
from textwrap import dedent

from hypothesis import given
from hypothesis import strategies as st

from suitewise.findings import Excerpt, FindingFix, Range, Related
from suitewise_reports.output.frames import frame
from tests.support.reports import BASE, HOSTILE, assert_inert, finding


def code(where, *lines):
    """The rows between the frame's two empty ones."""
    return frame(finding(where=where, lines=lines), BASE, colour=False).split("\n")[3:-1]


def test_a_whole_frame():
    found = finding(
        where=(9, 9, 9, 18),
        excerpt=Excerpt(8, ("test('a', async () => {", "  await sleep(50);", "});")),
        related=(Related(os.path.join(BASE, "lib", "time.ts"), Range(3, 5, 3, 9), "It sleeps."),),
        fix=FindingFix("Remove it", (), safe=True),
    )
    assert frame(found, BASE, colour=False) == dedent("""\
        error[WAIT-001]: A message.
          --> a.spec.ts:9:9
           |
         8 | test('a', async () => {
         9 |   await sleep(50);
           |         ^^^^^^^^^
        10 | });
           |
        note: lib/time.ts:3:5: It sleeps.
        help: Remove it (suitewise check --fix)""")


def test_an_offered_fix_does_not_point_at_the_flag():
    assert "--fix" not in frame(
        finding(fix=FindingFix("Try it", (), safe=False)), BASE, colour=False
    )


def test_carets_follow_tabs():
    assert code((1, 3, 1, 6), "\t\tfoo()") == ["1 |         foo()", "  |         ^^^"]


def test_carets_follow_wide_and_combining_characters():
    assert code((1, 7, 1, 9), "日本😀e\u0301 語x")[1] == "  | " + " " * 8 + "^^^"


def test_carets_follow_escaped_characters():
    assert code((1, 3, 1, 4), "\x1b x") == [r"1 | \x1b x", "  |      ^"]


def test_an_empty_span_gets_one_caret():
    assert code((1, 3, 1, 3), "ab")[1] == "  |   ^"


def test_a_span_of_several_lines_from_the_start_of_one():
    assert code((1, 3, 3, 4), "  foo(", "    1,", "  );", "x") == [
        "1 | /   foo(",
        "2 | |     1,",
        "3 | |   );",
        "  | |___^",
        "4 |   x",
    ]


def test_a_span_of_several_lines_from_the_middle_of_one():
    assert code((1, 5, 2, 2), "a = foo(", ");") == [
        "1 |   a = foo(",
        "  |  _____^",
        "2 | | );",
        "  | |_^",
    ]


def test_a_span_that_outruns_the_excerpt_says_where_it_ends():
    assert code((1, 1, 40, 2), "foo(", "  1,")[-1] == "  | |_ ... to line 40"


def test_a_span_that_takes_in_its_line_end_stays_on_its_line():
    assert code((1, 1, 2, 1), "abc", "d") == ["1 | abc", "  | ^^^", "2 | d"]


def test_a_long_line_is_clipped_around_the_span():
    line, carets = code((1, 100_001, 1, 100_004), "a" * 100_000 + "BAD" + "z" * 100_000)
    assert len(line) < 160
    assert line.startswith("1 | ...a") and line.endswith("z...")
    assert line.index("BAD") == carets.index("^^^")


def test_colour_changes_nothing_else():
    found = finding(where=(1, 5, 2, 2), lines=("a = foo(", ");"))
    coloured = frame(found, BASE, colour=True)
    assert "\x1b[1;31merror[WAIT-001]" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == frame(found, BASE, colour=False)


def test_a_users_text_stays_text():
    related = (Related(os.path.join(BASE, HOSTILE), Range(1, 1, 1, 2), HOSTILE),)
    fix = FindingFix(HOSTILE, (), safe=True)
    found = finding(path=HOSTILE, lines=[HOSTILE], message=HOSTILE, related=related, fix=fix)
    assert_inert(frame(found, BASE, colour=False))


@given(st.lists(st.text(max_size=300), max_size=4), st.lists(st.integers(1, 400), min_size=2))
def test_any_span_can_be_drawn(lines, columns):
    where = (1, columns[0], max(1, len(lines)), columns[1])
    assert_inert("\n".join(code(where, *lines)))
