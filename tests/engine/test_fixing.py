import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise import SuitewiseError, Workspace
from suitewise.document import Document
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.findings import Edit, Range
from suitewise.fixing import apply_edits, fixed
from suitewise.rule import INFO, Change, Fix, Problem, rule
from suitewise.source import Source, Span
from tests.support.checks import IMPORT

PATH = "/p/a.spec.ts"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_the_encoding_and_every_line_end_are_kept(encoding):
    source = Source("é one\r\ntwo\rthree\nfour".encode(encoding))
    edits = [
        Edit(Range(3, 1, 3, 1), "new\n"),
        Edit(Range(1, 3, 1, 6), "1\n1"),
        Edit(Range(4, 5, 4, 5), "\n"),
    ]
    assert apply_edits(source, edits) == "é 1\r\n1\r\ntwo\rnew\nthree\nfour\r\n".encode(encoding)


@given(st.text("aé🙂\r\n\u2028\x0c", max_size=12), st.data())
def test_an_edit_changes_only_its_span(text, data):
    cuts = [
        cut for cut in range(len(text) + 1) if text[max(0, cut - 1) : cut + 1] != "\r\n" or not cut
    ]
    start, end = sorted(data.draw(st.sampled_from(cuts)) for _ in range(2))
    source = Source(text.encode())
    where = source.range(Span(len(text[:start].encode()), len(text[:end].encode())))
    assert apply_edits(source, [Edit(where, "X")]).decode() == f"{text[:start]}X{text[end:]}"


def test_text_that_the_encoding_cannot_hold_is_a_clear_error():
    with pytest.raises(SuitewiseError, match="saved as latin-1, which cannot hold"):
        apply_edits(Source(b"\xe9"), [Edit(Range(1, 1, 1, 1), "字")])


def fix_with(text, *replacements, safe=True):
    @rule(id="HLT-999", title="Replace", severity=INFO, bad="", good="")
    def replace(file: Document):
        for old, new in replacements:
            for found in re.finditer(old.encode(), file.source.data):
                yield Problem(
                    Span(*found.span()), old, Fix("Replace", (Change(*found.span(), new),), safe)
                )

    files = Overlay(Disk())
    files.set(PATH, IMPORT + text)
    result = fixed(lambda files: Workspace("/p", [replace], files=files), files, PATH)
    assert result.before == files.read(PATH) == (IMPORT + text).encode()
    return result.after.decode().removeprefix(IMPORT), result.count


def test_an_overlapping_fix_waits_for_the_next_round():
    assert fix_with("ABC;", ("AB", "XB"), ("BC", "Y")) == ("XY;", 2)


def test_an_offered_fix_is_not_applied():
    assert fix_with("A;", ("A", "B"), safe=False) == ("A;", 0)


def test_fixes_that_undo_each_other_come_to_an_end():
    assert fix_with("A;", ("A", "B"), ("B", "A"))[1] == 1


def test_only_the_fix_that_breaks_the_syntax_is_left_out():
    assert fix_with("A;\nB;\nC;\n", ("A", "X"), ("B", "= )"), ("C", "Z")) == ("X;\nB;\nZ;\n", 2)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("const f = () => A.a;", "{ a: 1 }"),
        ("A.name;", "function () {}"),
        ("function f() { A; }", "await g()"),
    ],
)
def test_what_the_grammar_takes_and_javascript_does_not_is_refused(text, new):
    assert fix_with(text, ("A", new)) == (text, 0)


def test_a_fix_may_move_a_comment_but_not_delete_it():
    text = "A /* why */ + B;"
    assert fix_with(text, ("A.*B", "X")) == (text, 0)
    assert fix_with(text, ("A.*B", "/* why */ X")) == ("/* why */ X;", 1)


def test_a_file_that_was_partly_read_is_fixed_but_not_made_worse():
    rest = "\nfunction f() { const = 1; }\n"
    assert fix_with("A;\nB;" + rest, ("A", "X"), ("B", "= )")) == ("X;\nB;" + rest, 1)


@pytest.mark.parametrize(
    "raw",
    [
        "f('crème €')".encode("cp1252"),
        "f('日本語')".encode("shift_jis"),
        "f('字 ".encode() + b"\xe9')",
        "\ufefff('é🙂')".encode("utf-16-be"),
        "\ufefff('é🙂')".encode("utf-32-be"),
    ],
)
def test_code_that_a_fix_copies_keeps_its_bytes(raw):
    source = Source(raw)
    line = source.line(1)
    assert apply_edits(source, [Edit(Range(1, 1, 1, len(line) + 1), line)]) == raw
