from textwrap import wrap

import pytest
from markdown_it import MarkdownIt

from suitewise_rules import RULES
from suitewise_server.lsp.hover import describe_rule
from suitewise_server.lsp.markup import Markup
from tests.support.lsp import Editor
from tests.support.small_suite import REASON, SLEEP, spec

RULES_BY_ID = {rule.id: rule for rule in RULES}
QUALITY = '// suitewise-quality {"impact":5,"coverage":3,"criticality":5,"diagnostic":5,"score":50,"note":"Guards payment"}'


@pytest.fixture
def file(project):
    return project / "tests/pay.spec.ts"


def test_a_finding_is_explained_by_its_reason_and_the_good_example(editor, file):
    rule = RULES_BY_ID["WAIT-001"]
    editor.open(file, spec(SLEEP))
    shown = editor.hover(file, "waitFor")
    assert shown["kind"] == "markdown"
    for part in (rule.id, rule.title, rule.rationale, rule.good):
        assert part in shown["value"]
    assert "left alone" in rule.explanation and "left alone" not in shown["value"]
    assert editor.hover(file, "toHaveTitle") is None


@pytest.mark.parametrize("rule", RULES_BY_ID.values(), ids=lambda rule: rule.id)
def test_a_rules_hover_fits_and_shows_what_the_good_example_changes(rule):
    """test_vscode_hover.py holds the same in pixels."""
    markup = Markup(markdown=False)
    describe_rule(markup, rule)
    prose, _, code = markup.content().value.partition("\n\n")
    rows = len(wrap(prose, 110)) + sum(1 + len(line) // 100 for line in code.split("\n"))
    assert rows <= 8
    assert [code.count(each) for each in "([{"] == [code.count(each) for each in ")]}"]
    new = {*map(str.strip, rule.good.split("\n"))} - {*map(str.strip, rule.bad.split("\n"))}
    assert not new or new & {*map(str.strip, code.split("\n"))} - {""}


def test_a_client_without_markdown_gets_plain_text(project, file):
    with Editor(project, capabilities={}) as editor:
        editor.open(file, spec(SLEEP).replace("test(", f"{QUALITY}\ntest("))
        for needle, start in (("waitFor", "WAIT-001: "), ("impact", "Quality 50")):
            shown = editor.hover(file, needle)
            assert shown["kind"] == "plaintext"
            assert shown["value"].startswith(start)
            assert "```" not in shown["value"] and "**" not in shown["value"]


@pytest.mark.parametrize(
    ("directive", "said"),
    [
        (f"WAIT-001 -- {REASON}", ["WAIT-001: ", "1 finding", f"The reason holds: {REASON}"]),
        ("WAIT-001 -- flaky", ["WAIT-001: ", "does not hold", "15 characters"]),
        (f"WAIT-999 -- {REASON}", ["WAIT-999: no such rule"]),
        (f"QLT-102 -- {REASON}", ["cannot be suppressed"]),
        (f"-- {REASON}", ["names no rule"]),
    ],
)
def test_a_directive_says_whether_it_holds(editor, file, directive, said):
    editor.open(file, spec(f"// suitewise-disable-next-line {directive}", SLEEP))
    shown = editor.hover(file, "next-line")["value"]
    assert [part for part in said if part not in shown] == []


@pytest.mark.parametrize(
    "text",
    [
        "[run](command:x) ![i](http://localhost/i.png) <img src=x> **b** _i_ ~~s~~ &amp;",
        "` [a](b) `` <b> \\` [c](d) \\",
        "# http://localhost www.example.com a@example.com",
        "one\n\n# two\n```\n<script>",
        "- item",
        "12. item",
    ],
)
def test_a_users_text_stays_text(text):
    markup = Markup(markdown=True)
    markup.text(text)
    start, inline, _ = MarkdownIt().enable("strikethrough").parse(markup.content().value)
    assert start.type == "paragraph_open"
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    shown = "".join(token.content for token in inline.children)
    assert "".join(shown.replace("`", "").split()) == "".join(text.replace("`", "").split())


def test_a_reason_is_escaped_in_hover(editor, file):
    editor.open(
        file,
        spec("// suitewise-disable-next-line WAIT-001 -- see [the ticket](x) <b>now</b>", SLEEP),
    )
    assert r"see \[the ticket\](x) \<b\>now" in editor.hover(file, "next-line")["value"]


def test_a_quality_field_has_a_hover_and_an_inlay_hint(editor, file):
    assert editor.open(file, spec().replace("test(", f"{QUALITY}\ntest(")) == []
    assert "Coverage 3" in editor.hover(file, "coverage")["value"]

    def hints(first, last):
        lines = {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 0}}
        return editor.ask("inlayHint", file, range=lines)

    [hint] = hints(0, 9)
    assert (hint["label"], hint["position"]) == ("score 50", editor.position(file, '{"impact'))
    assert hints(4, 9) == []


def complete(editor, file, line):
    editor.open(file, spec(line.replace("|", ""), SLEEP))
    items = editor.ask("completion", file, position=editor.position(file, line))
    return sorted(items, key=lambda item: item.get("sortText", ""))


def test_rule_ids_are_completed_with_the_next_finding_first(editor, file):
    items = complete(editor, file, "/* 🙂 */ // suitewise-disable-next-line LOC-001, WA|IT-- why")
    labels = [item["label"] for item in items]
    assert labels[0] == "WAIT-001"
    assert editor.underlined(file, items[0]["textEdit"]["range"]) == "WAIT"
    assert set(labels) == {id for id in RULES_BY_ID if id[:3] not in ("SUP", "QLT")} - {"LOC-001"}


def test_the_keyword_is_completed(editor, file):
    labels = [item["label"] for item in complete(editor, file, "// suitewise-|")]
    assert labels == [f"suitewise-disable-{scope}" for scope in ("next-line", "line", "file")]


@pytest.mark.parametrize(
    "line",
    [
        "// suitewise-disable-next-line WAIT-001 -- because |",
        "const text = '// suitewise-disable-next-line |';",
        "const total = 2 -|1;",
    ],
)
def test_nothing_is_completed_elsewhere(editor, file, line):
    assert complete(editor, file, line) == []


def test_a_directive_in_a_feature_points_to_the_audit(editor, project):
    file = project / "pay.feature"
    text = f"Feature: Pay\n# suitewise-disable-next-line WAIT-001 -- {REASON}\nScenario: Card\n"
    assert editor.open(file, text, language="gherkin") == []
    assert "Only `suitewise audit` looks" in editor.hover(file, "next-line")["value"]
