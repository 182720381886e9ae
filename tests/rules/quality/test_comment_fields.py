import pytest

from suitewise.workspace import Workspace
from tests.support.project import write_files
from tests.support.quality import IMPORT, QUALITY_RULES, comment, compact, value

TEST = "test('undo works', async ({ page }) => { await page.goto('/'); });\n"
WRONG = comment(score=7)


def found(root, code):
    write_files(root, {"a.spec.ts": IMPORT + code})
    return Workspace(root, QUALITY_RULES).check_file("a.spec.ts").findings


@pytest.mark.parametrize(
    "code",
    [
        WRONG + TEST,
        (WRONG + TEST).replace("\n", "\r\n"),
        f"{WRONG}\n// é\n/* 🙂 */\n{TEST}",
        f"/* suitewise-quality {compact(value(score=7))} */\n{TEST}",
        f"/* suitewise-quality {compact(value(score=7))} */ {TEST}",
        f"/**\n * Undo, déjà vu.\n * suitewise-quality {compact(value(score=7))}\n */\n{TEST}",
        f"test.describe('cart', () => {{\n  for (const n of [1, 2]) {{\n\t{WRONG}\t{TEST.replace('test', 'test.skip')}}}\n}});",
    ],
)
def test_a_comment_above_a_test_is_read(tmp_path, code):
    assert [(f.rule_id, f.match) for f in found(tmp_path, code)] == [("QLT-102", "7")]


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (comment(), 2, "above no test"),
        (f"{comment()}test.describe('cart', () => {{\n{TEST}}});", 2, "above no test"),
        (f"{comment()}const a = 1;\n{TEST}", 2, "above no test"),
        (f"{TEST.strip()} {comment()}{TEST}", 2, "above no test"),
        (comment() + comment() + TEST, 3, "already has"),
        (f"// suitewise-quality\n{TEST}", 2, "on this same line"),
        (f"// suitewise-quality 4 4 4 3\n{TEST}", 2, "JSON object"),
        (f"// suitewise-quality {{impact: 4}}\n{TEST}", 2, "double quotes"),
        (
            "// suitewise-disable-file QLT-101 -- we do not want to hear about it\n"
            + comment(impact=True)
            + TEST,
            3,
            "`true`",
        ),
    ],
)
def test_malformed_or_misplaced(tmp_path, code, line, words):
    (finding,) = found(tmp_path, code)
    assert (finding.rule_id, finding.range.line) == ("QLT-101", line) and words in finding.message


@pytest.mark.parametrize(
    "code",
    [
        f"const text = `\n{WRONG}`;\n{TEST}",
        f"// Each test has a suitewise-quality comment.\n{TEST}",
        f"// {WRONG}// {TEST}",
        f"/*\n{WRONG}{TEST}*/",
        f"{comment()}test('half typed', async ({{ page ",
        f"{comment((4, 1, 4, 3), 'all in undo works')}{TEST.replace('undo', 'redo')}{TEST}",
        comment((4, 1, 4, 3), "all in 'pays by card'") + TEST,
    ],
)
def test_silent(tmp_path, code):
    assert found(tmp_path, code) == ()


@pytest.mark.parametrize(
    ("note", "rule"),
    [(" ", "QLT-103"), ("layout only; drop", "QLT-104"), ("undo works", "QLT-105")],
)
def test_notes(tmp_path, note, rule):
    assert [f.rule_id for f in found(tmp_path, comment((4, 1, 4, 3), note) + TEST)] == [rule]


@pytest.mark.parametrize(
    ("title", "note", "rules"),
    [
        ("Undo and redo", "part of undo and redo", []),
        ("撤销并重做", "已包含在撤销并重做中", []),
        ("add", "the address is saved", ["QLT-105"]),
    ],
)
def test_a_note_names_another_test_by_whole_words(tmp_path, title, note, rules):
    code = f"{comment((4, 1, 4, 3), note)}{TEST}\ntest('{title}', async () => {{}});\n"
    assert [finding.rule_id for finding in found(tmp_path, code)] == rules
