import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.files.jsonc import locations, parse_jsonc

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('a/*,"\\]} \n'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('a/*"'), inner, max_size=3),
    max_leaves=10,
)


def test_comments_trailing_commas_and_a_byte_order_mark():
    text = '\ufeff// top\r{"a": [1, /* "x" */ 2, ], "b": "src/**/*.ts", // it\'s\n "c": "//", /**/}'
    assert parse_jsonc(text) == {"a": [1, 2], "b": "src/**/*.ts", "c": "//"}


@given(VALUES)
def test_json_means_the_same_with_a_comment_on_every_line(value):
    assert parse_jsonc(json.dumps(value, indent=1).replace("\n", ' /*,*/ // "]\n')) == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[,]",
        "[1,,]",
        "{} /*",
        "{} /*/",
        "[" * 100_000,
        "/* " * 100_000,
        '"\\' * 100_000,
        "9" * 5000,
    ],
    ids=lambda text: text[:8],
)
def test_what_is_no_json_is_one_kind_of_error(text):
    with pytest.raises(json.JSONDecodeError):
        parse_jsonc(text)


def test_an_error_keeps_its_line():
    with pytest.raises(json.JSONDecodeError) as raised:
        parse_jsonc('/* one\ntwo */ {\n"a" 1}')
    assert (raised.value.lineno, raised.value.colno) == (3, 5)


def test_locations():
    text = '{"a": [{}, {"b": []},], "c": 1}'
    assert dict(locations(text)) == {
        ("a",): 1,
        ("a", 0): 7,
        ("a", 1): 11,
        ("a", 1, "b"): 12,
        ("c",): 24,
    }
