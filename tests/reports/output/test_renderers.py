"""One page, through all three renderers."""

import re

import pytest

from suitewise_reports.output.blocks import (
    Badge,
    Bar,
    Bars,
    Entry,
    Figure,
    Findings,
    Page,
    Prose,
    Quote,
    Section,
    Steps,
    Table,
)
from suitewise_reports.output.html.render import render_html
from suitewise_reports.output.markdown import render_markdown
from suitewise_reports.output.terminal import Terminal

GAP = Badge("gap", "warn")


def text(page, width=120, colour=False, ascii_only=False):
    return "\n\n".join(Terminal(width, colour, ascii_only).render(page))


def page_of(*blocks, **options):
    return Page("Report", "shop", "Report", [Section("Part", blocks, **options)], ["x"], ["y?"])


def everywhere(word):
    """A page with the word in each place that all formats show."""
    badge, quote = Badge(word, "bad"), Quote(word, 1, ["code"], word)
    entry = Entry(GAP, "kind", word, word, [quote], advice=[("Fix", "Mend it.")], heading=badge)
    blocks = [
        word,
        Table((word, word, word), [(word, badge, [word, badge])]),
        Steps([word]),
        Bars("Name", [Bar(word, 0.5, word, note=word)]),
        Findings("Kind", [entry]),
    ]
    score = Figure(word, word, word)
    sections = [Section(word, blocks)]
    return Page(word, word, word, sections, [word], [word], word, {"Suite": word}, score, (), word)


@pytest.mark.parametrize("render", [text, render_markdown, render_html])
@pytest.mark.parametrize("kind", [str, Prose])
def test_no_text_acts_on_a_terminal_or_a_ci_log(render, kind):
    shown = render(everywhere(kind("a\x1b[2J\u202e ::error ##[group]")))
    assert not re.search(r"\x1b|\u202e", shown) and "u202e" in shown
    assert render is render_html or not re.search(r" ::error|##\[", shown)


def test_a_users_text_is_no_markup():
    page = everywhere("<i>`a` **b** [1](c) | &amp;")
    assert text(page).count("`a` **b**") >= 15
    assert not re.search("<i>|<code>a|<strong>b", render_html(page))
    outside_code = re.sub(r"\\.", "", render_markdown(page))
    assert not re.search(r"<i|`a|\*\*b|\[1|\) \| |&amp", outside_code)


def test_prose_has_code_and_bold_and_nothing_else():
    page = page_of(Prose("**Use `a<b`** for <i> [7, 16] now"))
    assert "  Use `a<b` for <i> [7, 16] now\n" in text(page)
    assert r"**Use `a<b`** for \<i\> [7, 16] now" in render_markdown(page)
    assert "<strong>Use <code>a&lt;b</code></strong> for &lt;i&gt;" in render_html(page)


def test_entries_share_a_heading_and_its_advice_and_html_has_the_rest():
    heading, advice = Badge("Waits", "warn"), [("Fix", "Wait for it.")]
    quotes = [Quote("a.ts", line, ["sleep()"]) for line in range(1, 7)]
    entries = [
        Entry(GAP, "kind", "Sleeps", quotes=quotes, unquoted=10, advice=advice, heading=heading),
        Entry(GAP, "kind", "Races", advice=advice, heading=heading),
        Entry(GAP, "kind", "Minor"),
    ]
    page = page_of(Findings("Kind", entries))
    for shown, more in ((text(page), 13), (render_markdown(page), 11)):
        assert shown.count("Waits") == shown.count("Wait for it.") == 1
        assert f"and {more} more" in shown and "Races" in shown and "Minor" not in shown
    assert "Minor" in render_html(page)


def test_a_section_may_be_for_html_alone():
    page = page_of("Much detail", html_only=True)
    assert "Much detail" in render_html(page)
    assert "Part" not in text(page) + render_markdown(page)


@pytest.mark.parametrize("colour", [False, True])
def test_columns_line_up_whatever_their_colour_or_script(colour):
    table = Table(("Name", "Tests"), [("商店", 1200), (GAP, 3), ("third", 4)], most=2)
    lines = [re.sub(r"\x1b\[\d+m", "", line) for line in Terminal(80, colour).table(table)]
    assert lines == [
        "Name  Tests",
        "商店  1,200",
        "gap       3",
        "and 1 more; see --html or --json",
    ]


def test_a_table_too_wide_for_the_terminal_becomes_records_and_no_path_is_broken():
    path = "tests/" + "a-long-folder/" * 4 + "a.spec.ts:3"
    table = Table(("Test", "File", "Reason", "Ticket"), [("pays", path, "crashes", "SHOP-1")])
    lines = list(Terminal(60, colour=False).table(table))
    assert lines == [f"pays  {path}", "    Reason: crashes; Ticket: SHOP-1"]


def test_a_record_labels_its_numbers_and_a_wrapped_line_keeps_its_indent():
    terminal = Terminal(30, colour=False)
    table = Table(("Language", "Main lines", "Frameworks"), [("TypeScript", 1200, "vitest")])
    assert list(terminal.table(table))[:2] == ["TypeScript", "    Main lines: 1,200;"]
    table = Table((), [(1, ["name", "  a line that is too long for this"])])
    assert list(terminal.table(table)) == [
        "1  name",
        "     a line that is too long",
        "     for this",
    ]


def test_only_the_best_score_fills_a_bar_and_ascii_will_do():
    page = page_of(Bars("Name", [Bar("a", 0.99, "99"), Bar("b", 1, "100")], cells=5))
    assert "  a  ####.   99\n  b  #####  100\n" in text(page, ascii_only=True)
