"""Passwords where the engine's rules do not look: in Gherkin, and typed through WebdriverIO."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Call
from suitewise_reports.audit.evidence.calls import TYPING, literal_sign_in, typed_field
from suitewise_reports.audit.evidence.features import FeatureFile, Json
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.vocabulary import PASSWORD, SIGN_IN, spelled

_KEY = r"(?:pass(?:word|wd|code|phrase)|pwd|secret|token|api[ _-]?key)"
_NAME = re.compile(rf"(?:\w+[ _-]?)?{_KEY}", re.IGNORECASE)
_QUOTED = r"""(?:"([^"]*)"|'([^']*)')"""
_IN_A_STEP = (
    re.compile(rf"""\b{_KEY}"?(?: field)?(?: (?:is|as|of|to|with))?:? {_QUOTED}""", re.IGNORECASE),
    re.compile(rf"""{_QUOTED} (?:as|in|into|for) (?:the |my |a )?"?{_KEY}\b""", re.IGNORECASE),
    re.compile(rf"\b{_KEY} ()((?=\S{{0,80}}\d)[^\s\"'<]{{6,}})", re.IGNORECASE),
)
_PAIR = re.compile(rf"""{_QUOTED}(?: and | ?[,/] ?| with ){_QUOTED}""")
_STAND_IN = re.compile(r"[<%${].*|[A-Z]+(?:_[A-Z]+)+|\W*|.*\s.*\s.*|valid|correct")
_WRONG = re.compile(r"wrong|invalid|incorrect|bad|fake|dummy|bogus|short|weak|expired", re.I)
_ASSIGNED = re.compile(
    rf"""({_KEY}\w{{0,30}}["']?\s?[:=]\s?["'`]|{_KEY}\w{{0,30}}=(?![=>])|://[^\s:/@]{{1,80}}:(?=[^\s@/]+@))"""
    r"""([^\s"'`@]+)""",
    re.IGNORECASE,
)
_DISTINCTIVE_LENGTH = 6
_LONGEST_STEP = 2000


class Credential(NamedTuple):
    place: Place
    value: str


def in_feature(file: FeatureFile) -> Iterator[Credential]:
    for scenario in file.scenarios:
        for holder in (*scenario.backgrounds, scenario.node):
            for step in holder["steps"]:
                line = step["location"]["line"]
                values = list(in_sentence(step["text"]))
                yield from _plausible((Place(file.path, line), value) for value in values)
                yield from _plausible(_in_table(file, step.get("dataTable", {}).get("rows", [])))
                columns = {value[1:-1] for value in values if value.startswith("<")}
                for table in scenario.node["examples"]:
                    if rows := table["tableBody"]:
                        yield from _plausible(
                            _in_table(file, [table["tableHeader"], *rows], columns)
                        )


def in_sentence(text: str) -> Iterator[str]:
    text = text[:_LONGEST_STEP]
    found = [each[1] or each[2] or "" for pattern in _IN_A_STEP for each in pattern.finditer(text)]
    if not found and SIGN_IN.search(spelled(text)) and (pair := _PAIR.search(text)):
        found.append(pair[3] or pair[4] or "")
    return iter(found)


def in_script(file: SuiteFile) -> Iterator[Credential]:
    """The model's own, and those that are typed by a method that it does not know."""
    found = [(place_of(file, each.use), str(each.literal.constant)) for each in file.secrets_used]
    calls: Iterable[Call] = (c for name in TYPING for c in file.script.calls_by_name.get(name, ()))
    for call in calls:
        if call.args and PASSWORD.search(typed_field(file, call)):
            if isinstance(value := file.constant(call.args[-1]), str):
                found.append((place_of(file, call.args[-1]), value))
    pairs = filter(None, (literal_sign_in(file, call) for call in file.calls if call.args[1:]))
    found += ((place_of(file, password), password.value) for _, password in pairs)
    return _plausible(dict.fromkeys(found))


class Mask:
    """Hides known secrets, and whatever is assigned to a name that sounds like one."""

    def __init__(self, values: Iterable[str]) -> None:
        patterns = [
            re.escape(value)
            if len(value) >= _DISTINCTIVE_LENGTH and not value.isalpha()
            else rf"""(?<=["'`]){re.escape(value)}(?=["'`])|(?<=\| ){re.escape(value)}(?= *\|)"""
            for value in sorted(set(values), key=len, reverse=True)
        ]
        self._known = re.compile("|".join(patterns)) if patterns else None

    def __call__(self, text: str) -> str:
        if self._known:
            text = self._known.sub(lambda found: "*" * len(found[0]), text)
        for value in in_sentence(text):
            if not _STAND_IN.fullmatch(value):
                text = text.replace(value, "*" * len(value))
        return _ASSIGNED.sub(lambda found: found[1] + "*" * len(found[2]), text)


def _in_table(
    file: FeatureFile, rows: list[Json], columns: Iterable[str] = ()
) -> Iterator[tuple[Place, str]]:
    """Below a heading that names a secret, or beside one in a table of two columns."""
    table = [[cell["value"] for cell in row["cells"]] for row in rows]
    heads = table[0] if table else []
    secret = [i for i, head in enumerate(heads) if head in columns or _NAME.fullmatch(head[:80])]
    for index, (row, cells) in enumerate(zip(rows, table, strict=True)):
        values = [cells[column] for column in secret if index]
        if not secret and len(cells) == 2 and _NAME.fullmatch(cells[0][:80]):
            values = cells[1:]
        yield from ((Place(file.path, row["location"]["line"]), value) for value in values)


def _plausible(found: Iterable[tuple[Place, str]]) -> Iterator[Credential]:
    for place, value in found:
        if not _STAND_IN.fullmatch(value[:200]) and not _WRONG.search(value):
            yield Credential(place, value)
