import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.errors import SuitewiseError
from suitewise.files.disk import Disk
from suitewise.quality.field import quality_fields
from suitewise.quality.formula import Grades
from suitewise.quality.scenario import ScenarioFile
from suitewise.quality.writing import full_note, with_header_quality
from suitewise.source import Source
from tests.support.quality import compact, value

GRADES = st.builds(Grades, *[st.integers(1, 5)] * 4)
NOTES = st.text(min_size=1).map(str.strip).filter(lambda note: note.splitlines() == [note])
SPACE = st.sampled_from(["", " ", "\t "])
MEMBERS = st.lists(
    st.sampled_from(
        [
            '"scenario":"a"',
            '"cost" : {"columns":1.10,"list":1E2,"icons":-0}',
            '"tree":{"quality":{"score":1}}',
            r'"skip":"\"quality\":{} \u00e9\/\\"',
            '"title":"é 🙂 \u2028 \x85 }"',
            '"setup":[ {"quality":null} ]',
        ]
    ),
    max_size=3,
)
OLD_VALUES = st.sampled_from(["null", '"old"', '{ "impact" : [ "}" ] }', compact(value())])
SAVED_AS = st.sampled_from(
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ]
)
BEFORE = st.sampled_from(["", " ", "\n", "\r\n \r\n", "\r"])
AFTER = st.sampled_from(["", " \n", '\r\n{"quality":1}\r\n', '\r{"key":"é"}', "\n\nnot JSON\r\n\n"])


def opened(raw):
    return ScenarioFile("/a.jsonl", Source(raw), None, Disk())


@given(BEFORE, MEMBERS, SPACE, OLD_VALUES, MEMBERS, AFTER, SAVED_AS, GRADES, NOTES)
def test_replacing_changes_only_the_value(
    before, left, space, old, right, after, saved_as, grades, note
):
    def file(quality):
        members = f",{space}".join(
            [*left, f'"qualit\\u0079"{space}:{space}{quality}{space}', *right]
        )
        return saved_as[0] + f"{before}{{{members}}}{after}".encode(saved_as[1])

    assert with_header_quality(opened(file(old)), grades, note) == file(
        compact(value(grades, note))
    )


@given(BEFORE, MEMBERS, SPACE, AFTER, SAVED_AS, GRADES, NOTES)
def test_adding_puts_the_key_last(before, members, space, after, saved_as, grades, note):
    def file(added):
        return saved_as[0] + f"{before}{{{','.join(members)}{space}{added}}}{after}".encode(
            saved_as[1]
        )

    written = with_header_quality(opened(file("")), grades, note)
    assert written == file("," * bool(members) + '"quality":' + compact(value(grades, note)))
    (field,) = quality_fields(opened(written))
    assert (field.grades, field.note, field.problem) == (grades, note, None)
    assert with_header_quality(opened(written), grades, note) == written


@given(st.text('{}[]":,\\ \n\rquality1é', max_size=30))
def test_any_header_is_refused_or_ends_up_valid(text):
    try:
        written = with_header_quality(opened(text.encode()), Grades(4, 4, 4, 3), "n")
    except SuitewiseError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert json.loads(written.strip().splitlines()[0])["quality"] == value(note="n")


def test_an_eight_bit_file_gets_escapes():
    written = with_header_quality(opened(b'{"scenario":"caf\xe9"}'), Grades(4, 4, 4, 3), "→")
    assert written.startswith(b'{"scenario":"caf\xe9",') and written.endswith(rb'"note":"\u2192"}}')


def test_the_note_is_trimmed_and_takes_the_override():
    assert full_note(" a; b ", " loses data ") == "a; b; override: loses data"


def test_a_note_typed_in_an_ascii_locale():
    assert full_note("caf\udcc3\udca9") == "café"


@pytest.mark.parametrize(
    ("note", "override"),
    [("", None), (" ", "why"), ("a", " "), ("a", "b\nc"), ("caf\udce9", None)]
    + [(f"a{end}b", None) for end in "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"],
)
def test_bad_notes(note, override):
    with pytest.raises(SuitewiseError):
        full_note(note, override)
