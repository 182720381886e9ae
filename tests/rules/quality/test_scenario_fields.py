import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.fixing import apply_edits
from suitewise.source import Source
from suitewise.workspace import Workspace
from tests.support.quality import QUALITY_RULES, compact, scenario, value

GOOD = compact(value())
ROOT = "/no-such-project"


def check(content, **siblings):
    """Nothing is on disk: siblings must come through the same files as the scenario."""
    files = Overlay(Disk())
    for name, text in {"cart/undo": content, **siblings}.items():
        files.set_bytes(
            f"{ROOT}/scenarios/{name}.jsonl", text if isinstance(text, bytes) else text.encode()
        )
    report = Workspace(ROOT, QUALITY_RULES, files=files).check_file("scenarios/cart/undo.jsonl")
    assert report.checked and not report.skipped
    return report.findings


def found(content):
    return [(finding.rule_id, finding.match) for finding in check(content)]


def header(quality):
    return f'{{"scenario":"undo","quality":{quality}}}\n'


def noted(note, coverage=4):
    return scenario("a", quality=value((4, coverage, 4, 3), note))


@pytest.mark.parametrize(
    "content",
    [
        "{}",
        header(GOOD),
        header("null"),
        '{"modes":7,"modes":8,"x":{"quality":1}}\nnot a step',
        '{"a":"\u2028","n":1' + "0" * 5000 + "}",
    ],
    ids=range(5),
)
def test_only_the_field_is_judged(content):
    assert found(content) == []


@pytest.mark.parametrize(
    "spelling",
    [
        "true",
        "4.0",
        "4e0",
        '"4"',
        "null",
        "0",
        "6",
        "-4",
        "[4]",
        "NaN",
        "Infinity",
        "04",
        pytest.param("4" + "0" * 5000, id="huge"),
        pytest.param("[" * 9999 + "]" * 9999, id="deep"),
    ],
)
def test_a_level_is_an_integer_from_one_to_five(spelling):
    assert found(header(GOOD.replace('"impact":4', f'"impact":{spelling}'))) == [
        ("QLT-101", spelling[:200])
    ]


@pytest.mark.parametrize(
    ("content", "match", "words"),
    [
        ("", "", "empty"),
        ("[1]", "[1]", "must be a JSON object"),
        ('{\n"scenario":"a"\n}', "{", "the end of the line"),
        ('{"a":1,}', "}", "a key in double quotes"),
        ('{"a":1} {"b":2}', "{", "nothing more"),
        (header("52"), "52", "must be a JSON object"),
        (header(f'{GOOD},"quality":{GOOD}'), '"quality"', "more than once"),
        (header(GOOD.replace("{", '{"impact":1,')), '"impact"', "repeated"),
        (header(GOOD.replace('"score":52,', "")), '"quality"', "lacks `score`"),
        (header(compact(value(tier="a"))), '"tier"', "not a quality key"),
        (header(compact(value(score=101))), "101", "0 to 100"),
        (header(compact(value(note=7))), "7", "a string"),
    ],
)
def test_shape(content, match, words):
    (finding,) = check(content)
    assert (finding.rule_id, finding.match) == ("QLT-101", match)
    assert words in finding.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_wrong_score_is_fixed_however_the_file_was_saved(encoding, newline):
    def saved(score):
        return f"\n{scenario('a', skip='é', quality=value(score=score))}".replace(
            "\n", newline
        ).encode(encoding)

    (finding,) = check(saved(7))
    assert (finding.rule_id, finding.range, finding.fix.safe) == ("QLT-102", (2, 102, 2, 103), True)
    assert apply_edits(Source(saved(7)), finding.fix.edits) == saved(52)


@pytest.mark.parametrize(
    "note", ["", " \t", "a\n", *(f"a{end}b" for end in "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029")]
)
def test_a_note_is_one_line(note):
    assert [rule for rule, _ in found(noted(note))] == ["QLT-103"]


@given(st.integers(0, len(GOOD)), st.integers(0, 9), st.text(max_size=4) | st.just(r"\ud800"))
def test_no_damage_crashes_a_rule_or_breaks_a_message(place, cut, text):
    for finding in check(header(GOOD[:place] + text + GOOD[place + cut :])):
        assert finding.message.isprintable()


@pytest.mark.parametrize(
    "note",
    [
        "keep",
        "Undo by click; drop",
        "Undo by click; keep this test",
        "Undo by click. Should be removed",
        "Undo by click; DROP",
        "keep: the only undo route",
        "duplicate of redo, drop it",
        "Undo by click, safe to delete",
        "Undo by click; not worth keeping",
        "Undo by click; candidate for removal",
        "Undo by click; verdict: drop",
        "Undo by click; we should drop it because redo does the same",
        "low value so drop",
        "Duplicate, drop this",
        "redundant: remove this one",
        "word " * 50,
    ],
)
def test_verdicts_and_long_notes(note):
    assert [rule for rule, _ in found(noted(note))] == ["QLT-104"]


@pytest.mark.parametrize(
    "note",
    [
        "Keep Both by keyboard; only route",
        "Conflict dialog; Keep Both, then undo",
        "drag and drop",
        "Drag, drop; only pointer route",
        "drag-and-drop keeps the source; drop target lights up",
        "Drop on a folder moves the file; keep-both-then-undo checks the rest",
        "Trash; Delete",
        "DROP TABLE in a name stays text",
        "the draft should be kept after a reload; a row can be removed",
        "asks before it would delete it",
        "w" * 178,
        "w" * 140 + "; override: " + "r" * 90,
    ],
)
def test_no_verdict(note):
    assert found(noted(note)) == []


@pytest.mark.parametrize(
    "note",
    [
        "Undo by click",
        "duplicate",
        "Undo; covered elsewhere",
        "caps-lock undo; covered by other tests",
        "Undo; another scenario covers it",
        "Undo; no unit test pins it",
    ],
)
def test_coverage_one_must_say_why(note):
    assert [rule for rule, _ in found(noted(note, coverage=1))] == ["QLT-105"]


@pytest.mark.parametrize(
    "note",
    [
        "subset of undo-and-redo",
        "Undo; the checkout test covers it",
        "Undo; unit-tested",
        "Undo; as history::undo_last",
        "Undo; only geometry assertions",
        "Undo; layout-only",
        "Undo; all in undo-twice",
        "Undo; all in -twice",
        "Undo; all in far-away",
        "Undo; all in enter-choice",
    ],
)
def test_coverage_one_with_a_reason(note):
    siblings = dict.fromkeys(["cart/undo-twice", "pay/far-away", "cart/volume-enter-choice"], "{}")
    assert check(noted(note, coverage=1), **siblings) == ()


@pytest.mark.parametrize(
    ("mine", "theirs", "is_circular"),
    [
        (noted("subset of undo-twice"), noted("a subset of undo"), True),
        (noted("-twice superset repeats it"), noted("superset: undo"), True),
        (noted("undo-twice is the superset"), noted("contained in `undo.jsonl`"), True),
        (noted("covered by undo-twice", 1), noted("undo covers it", 2), True),
        (noted("subset of undo-twice", 2), noted("superset of undo"), False),
        (noted("subset of undo-twice", 2), noted("subset of undo-thrice", 2), False),
        (noted("subset of undo-twice", 2), noted("not a subset of undo"), False),
        (noted("undo-twice covers keys"), noted("undo covers clicks"), False),
        (noted("subset of undo-twice", 2), "broken", False),
    ],
)
def test_each_the_others_superset(mine, theirs, is_circular):
    findings = check(mine, **{"cart/undo-twice": theirs})
    related = [(finding.rule_id, finding.related[0].path) for finding in findings]
    assert related == [("QLT-105", f"{ROOT}/scenarios/cart/undo-twice.jsonl")] * is_circular
