"""What a note says about other tests."""

import re
from collections.abc import Iterable, Iterator

_NAME = r"[`'\"]?(?:\w+/)*(?P<name>-?[a-z0-9]+(?:-[a-z0-9]+)*)(?:\.jsonl)?[`'\"]?"
_BEFORE_NAME = r"(?<![\w/-])"
_CONTAINED = (
    rf"(?<!not )(?<!not a )\b(?:subset of|contained (?:in|by)|superset(?: is|:)) {_NAME}",
    rf"{_BEFORE_NAME}{_NAME},? \(?(?:is (?:a|the|its) )?superset\b(?! of (?!this|it\b))",
)
_COVERED = (
    rf"(?<!not )\b(?:covered (?:by|in)|duplicate of|duplicates|duplicated by) {_NAME}",
    rf"{_BEFORE_NAME}{_NAME} (?:already |also )?covers\b",
)

_LAYOUT = (
    r"layout|geometr|align|spacing|cent(?:e?r|ring)|position|wrapping|padding|margin|\bbounds\b"
    r"|\bwidths?\b|\bheights?\b|\bsizes? only"
)
_LOWER_LEVEL = r"\b(?:unit|gtk|component|integration|api|contract|jest|vitest)[- ]?(?:test|spec)"
_CODE_NAME = r"\w::\w|\w\.(?:rs|py|go|java|kt|cs|jsonl|[cm]?[jt]sx?)\b|[a-z]_[a-z]"
_DENIAL = r"\b(?:no|not) (?:\w+[- ]){0,3}(?:test|scenario)[^;,.]*"
_POINTERS = (
    r"\b(?:subset of|duplicates?(?: of)?|dup of|mirrors?(?: of)?|same as|copy of|repeats|see"
    r"|superset(?: is|:)|(?:covered|checked|verified|tested|asserted|pinned|contained|duplicated"
    r"|superseded|subsumed) (?:\w+ )?(?:by|in)) ([^;,.]+)",
    r"([^;,.]+) (?:covers?|checks|verifies|asserts|pins|repeats|superset)\b",
)
_VAGUE = frozenset(
    (
        *("a", "an", "the", "this", "that", "it", "its", "is", "are", "of", "in", "by", "and"),
        *("all", "already", "also", "fully", "just", "only", "some", "something", "any", "many"),
        *("several", "other", "others", "another", "existing", "similar", "bigger", "larger"),
        *("longer", "else", "elsewhere", "one", "ones", "test", "tests", "scenario"),
        *("scenarios", "spec", "specs", "suite", "suites", "coverage", "no", "nothing"),
    )
)
# Far more than a note should hold, and little enough for these patterns to stay quick.
_READ = 1000


class Titles:
    """The titles of a file's tests, each with its line, to be found in notes as whole words."""

    def __init__(self, titles: Iterable[tuple[str, int]]) -> None:
        self._lines = {_words(title): line for title, line in titles}
        self._lengths = {len(words) for words in self._lines if words}

    def named_in(self, note: str) -> Iterator[int]:
        words = _words(note[:_READ])
        for length in self._lengths:
            runs = (words[start : start + length] for start in range(len(words) - length + 1))
            yield from filter(None, map(self._lines.get, runs))


def _words(text: str) -> tuple[str, ...]:
    """Outside ASCII each letter is one, since some scripts are written without spaces."""
    return tuple(re.findall(r"[a-z0-9]+|[^\W_]", text.lower()))


def supersets(note: str, loosely: bool) -> list[str]:
    """The names that the note gives for its test's superset. `loosely` adds "covered by"."""
    patterns = _CONTAINED + _COVERED if loosely else _CONTAINED
    matches = (found for p in patterns for found in re.finditer(p, note[:_READ], re.IGNORECASE))
    return list(dict.fromkeys(found["name"] for found in matches))


def hyphenated_words(note: str) -> list[str]:
    return re.findall(r"(?<![\w-])[a-z0-9]*(?:-[a-z0-9]+)+", note[:_READ])


def quotes_a_title(note: str) -> bool:
    return bool(re.search(r"""(?<!\w)["'`“‘][^"'`]+ [^"'`]+["'`”’](?!\w)""", note[:_READ]))


def explains_no_coverage(note: str) -> bool:
    """Whether it claims a layout-only test, or points at a test more exactly than "elsewhere"."""
    note = re.sub(_DENIAL, "", note[:_READ].lower())
    if re.search(f"{_LAYOUT}|{_LOWER_LEVEL}|{_CODE_NAME}", note):
        return True
    pointed_at = (words for pattern in _POINTERS for words in re.findall(pattern, note))
    return any(set(re.findall(r"[\w-]+", words)) - _VAGUE for words in pointed_at)
