"""Writes a directive so that it is valid where it lands, and reaches its finding."""

import re

from suitewise.document import Document
from suitewise.findings import Edit, Range
from suitewise.source import Source
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.suppressions.comment_places import places_in

# A shebang, a Dockerfile's parser directives and Gherkin's language must come first.
_PREAMBLE = re.compile(r"#!|#\s*(?:(?:syntax|escape|check)\s*=|language\s*:)", re.IGNORECASE)
# These must stay right above their line, whereas our directive reaches past them.
_ATTACHED = re.compile(
    r"\s*(?:#|//|\{?/\*)\s*"
    r"(?:(?:es|ox)lint-disable-next-line|@ts-(?:expect-error|ignore)|(?:prettier|biome)-ignore"
    r"|yamllint disable-line|hadolint ignore)"
)
_INDENT = re.compile(r"[ \t]*")


def suppression_edit(
    document: Document, line: int, rule_id: str, reason: str = "", whole_file: bool = False
) -> Edit | None:
    """The edit that suppresses a finding that starts on `line`; None where no comment can."""
    source = document.source
    if not can_be_suppressed(rule_id) or not 1 <= line <= len(source.line_starts):
        return None
    places = places_in(document)
    if places is None:
        return None
    top = _first_free_line(source)
    target = top if whole_file else places.line_for_comment(line)
    if not top <= target <= len(source.line_starts):
        return None
    while not whole_file and target > top and _ATTACHED.match(source.line(target - 1)):
        if places.line_for_comment(target - 1) != target - 1:
            break
        target -= 1
    scope = "file" if whole_file else "next-line"
    text = f"suitewise-disable-{scope} {rule_id} -- {_one_line(reason)}"
    if places.is_among_jsx_children(target):
        comment = f"{{/* {text.replace('*/', '* /')} */}}"
    else:
        comment = f"{places.marker} {text}"
    indent = "" if whole_file else "".join(_INDENT.findall(source.line(target))[:1])
    return Edit(Range(target, 1, target, 1), f"{indent}{comment}\n")


def _first_free_line(source: Source) -> int:
    line = 1
    while line <= len(source.line_starts) and _PREAMBLE.match(source.line(line)):
        line += 1
    return line


def _one_line(reason: str) -> str:
    """Line breaks and control characters would end the comment, or are illegal in YAML."""
    return " ".join(
        re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]", " ", reason).split()
    )
