import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise_reports.output.plain import (
    printable,
    printable_characters,
    relative_path,
    well_formed,
)
from tests.support.reports import assert_inert


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[31mb", r"a\x1b[31mb"),
        ("one\r\ntwo\tthree", r"one\r\ntwo three"),
        ("\u202eevil\u2066", r"\u202eevil\u2066"),
        ("line\u2028break\x85", r"line\u2028break\x85"),
        ("caf\udce9.ts", r"caf\xe9.ts"),
        ("::stop-commands::x", r"\::stop-commands::x"),
        ("a ##[error]b ##vso[task.complete]", r"a ##\[error]b ##vso\[task.complete]"),
    ],
)
def test_what_would_be_obeyed_is_spelled_out(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize(
    "text", ["café 日本語 👩‍💻", "p::before", "'::after'", "[red]x[/red]", "## a"]
)
def test_ordinary_text_is_untouched(text):
    assert printable(text) == text


@given(st.text(st.sampled_from("#[:e \n\r\x1b\x9b\u202e\t") | st.characters()))
def test_any_text_becomes_one_inert_line(text):
    shown = printable(text)
    assert_inert(shown)
    assert len(shown.splitlines()) <= 1
    assert "".join(printable_characters(text)) == shown
    assert printable(shown) == shown


def test_undecodable_names_become_valid_unicode():
    assert well_formed("é\udcff\n") == "é\\xff\n"


@pytest.mark.parametrize(
    ("path", "relative"), [("/a/b/c/d.ts", "c/d.ts"), ("/a/bc/d.ts", "../bc/d.ts"), ("/a/b", ".")]
)
def test_relative_paths(path, relative):
    assert relative_path(os.path.abspath(path), os.path.abspath("/a/b")) == relative
