import json

from hypothesis import given, settings
from hypothesis import strategies as st

from suitewise.quality.json_spans import scan
from suitewise.source import Span

TOKENS = [*'{}[]:, "\\', '"a"', '"b":', "1", "0", "-", ".5", "e3", "true", "null", "NaN", "é", "\t"]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def scanned(text):
    return scan(text.encode(), Span(0, len(text.encode())))


def is_json(text):
    try:
        json.loads(text, parse_constant=int)
    except ValueError:
        return False
    return True


@settings(max_examples=500)
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join))
def test_accepts_exactly_what_is_json(text):
    assert (scanned(text).flaw is None) == is_json(text)


@given(VALUES, st.integers(min_value=0), st.sampled_from(["", *TOKENS]))
def test_one_changed_character_is_judged_as_the_standard_parser_does(value, place, token):
    text = json.dumps({"k": value})
    place %= len(text)
    text = text[:place] + token + text[place + 1 :]
    assert (scanned(text).flaw is None) == is_json(text)


@given(st.dictionaries(st.text(), VALUES, max_size=4), st.booleans(), st.sampled_from([None, 1]))
def test_spans_hold_the_members(value, escaped, indent):
    text = json.dumps(value, ensure_ascii=escaped, indent=indent)
    members = scanned(text).members
    assert {m.key: json.loads(text.encode()[slice(*m.value)]) for m in members} == value


def test_depth_is_no_limit():
    found = scanned('{"a":' + "[" * 50_000 + "]" * 50_000 + ',"b":1}')
    assert (found.flaw, [member.key for member in found.members]) == (None, ["a", "b"])
