"""Passwords where the engine's rules do not look: in Gherkin, and typed through WebdriverIO."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.masking import is_a_value, named_values, names_a_secret
from suitewise.model.file import SuiteFile
from suitewise.model.secrets import is_made_up, secrets_guessed
from suitewise.source import Span
from suitewise_reports.audit.evidence.features import FeatureFile
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.output.blocks import Json

_QUOTED = r"""(?:"([^"]*)"|'([^']*)')"""
_PAIR = re.compile(rf"""{_QUOTED}(?: and | ?[,/] ?| with ){_QUOTED}""")
_LONGEST_STEP = 2000
_NEARBY_BYTES = 300


class Credential(NamedTuple):
    """`nearby` is the code before it. It is not masked, and is never shown."""

    place: Place
    value: str
    nearby: str = ""

    @property
    def is_made_up(self) -> bool:
        """`Password123!`, or any password of an account that is new or does not exist."""
        letters = " ".join(filter(str.isalpha, wordlists.words(self.value)))
        return is_made_up(letters if len(self.value) > 4 and letters else "any") or bool(
            wordlists.NO_REAL_ACCOUNT.search(self.nearby)
        )


def in_feature(file: FeatureFile) -> Iterator[Credential]:
    for scenario in file.scenarios:
        for holder in (*scenario.backgrounds, scenario.node):
            for step in holder["steps"]:
                place = Place(file.path, step["location"]["line"])
                values = _in_sentence(step["text"])
                yield from (Credential(place, value) for value in values if _is_plausible(value))
                yield from _in_table(file, step.get("dataTable", {}).get("rows", []))
                columns = {value[1:-1] for value in values if value.startswith("<")}
                for table in scenario.node["examples"]:
                    if rows := table["tableBody"]:
                        yield from _in_table(file, [table["tableHeader"], *rows], columns)


def _in_sentence(text: str) -> list[str]:
    text = text[:_LONGEST_STEP]
    found = [text[start:end] for start, end in named_values(text)]
    if not found and wordlists.SIGN_IN.among(text) and (pair := _PAIR.search(text)):
        found.append(pair[3] or pair[4] or "")
    return found


def in_script(file: SuiteFile) -> Iterator[Credential]:
    for each in (*file.secrets_used, *secrets_guessed(file)):
        around = each.use.enclosing_function() or each.use
        nearby = Span(max(around.start, each.use.start - _NEARBY_BYTES), each.use.start)
        if _is_plausible(each.value):
            yield Credential(place_of(file, each.use), each.value, file.source.slice(nearby))


def _in_table(
    file: FeatureFile, rows: list[Json], columns: Iterable[str] = ()
) -> Iterator[Credential]:
    """Below a heading that names a secret, or beside one in a table of two columns."""
    table = [[cell["value"] for cell in row["cells"]] for row in rows]
    heads = table[0] if table else []
    secret = [i for i, head in enumerate(heads) if head in columns or names_a_secret(head[:80])]
    for index, (row, cells) in enumerate(zip(rows, table, strict=True)):
        values = [cells[column] for column in secret if index]
        if not secret and len(cells) == 2 and names_a_secret(cells[0][:80]):
            values = cells[1:]
        place = Place(file.path, row["location"]["line"])
        yield from (Credential(place, value) for value in values if _is_plausible(value))


def _is_plausible(value: str) -> bool:
    return is_a_value(value) and not wordlists.PLAINLY_WRONG.search(value)
