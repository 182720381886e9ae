"""A Gherkin file, read with the official parser."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gherkin.dialect import Dialect
from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser
from gherkin.token_scanner import TokenScanner

from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.source import Source
from suitewise_reports.output.blocks import Json

_PARAMETER = re.compile(r"<([^<>]+)>")


class Scenario(NamedTuple):
    """`parents` are its Feature and Rule, and `backgrounds` theirs, as the parser gives them."""

    node: Json
    parents: Sequence[Json]
    backgrounds: Sequence[Json]

    @property
    def tags(self) -> list[Json]:
        """An Examples table's tags count when it is the only one."""
        tables = self.node["examples"]
        holders = (*self.parents, self.node, *(tables if len(tables) == 1 else ()))
        return [tag for holder in holders for tag in holder["tags"]]

    @property
    def rows(self) -> list[dict[str, str]]:
        return [
            {
                head["value"]: cell["value"]
                for head, cell in zip(table["tableHeader"]["cells"], row["cells"], strict=False)
            }
            for table in self.node["examples"]
            for row in table["tableBody"]
        ]


class FeatureFile(Document):
    """Raises `Unreadable`."""

    def __init__(self, path: str, source: Source) -> None:
        super().__init__(path, source)
        self.document = _parsed(source.data.decode())
        self.feature: Json = self.document.get("feature") or {}
        self.language: str = self.feature.get("language", "en")

    @cached_property
    def scenarios(self) -> list[Scenario]:
        return list(_scenarios([self.feature], [])) if self.feature else []

    @cached_property
    def remarks(self) -> dict[int, str]:
        """The comments, by line and without their `#`."""
        return {
            comment["location"]["line"]: comment["text"].strip().lstrip("#").strip()
            for comment in self.document["comments"]
        }

    def commented_out(self, *, scenarios: bool) -> Iterator[tuple[int, str]]:
        """The comments that are scenarios, or else those that are steps outside such a one."""
        dialect = Dialect.for_name(self.language)
        assert dialect is not None
        heads = tuple(
            f"{word}:" for word in dialect.scenario_keywords + dialect.scenario_outline_keywords
        )
        keywords = (
            *(*dialect.given_keywords, *dialect.when_keywords),
            *(*dialect.then_keywords, *dialect.and_keywords),
        )
        steps = tuple(word for word in keywords if word != "* ")
        in_scenario = False
        for line, text in self.remarks.items():
            in_scenario = text.startswith(heads) or (in_scenario and line - 1 in self.remarks)
            if scenarios and text.startswith(heads):
                yield line, text.partition(":")[2].strip()
            # A sentence of prose may begin with "When" too, but it has punctuation.
            elif not scenarios and not in_scenario and text.startswith(steps):
                if not re.search(r"[,.;]( |$)", re.sub(r'"[^"]*"', "", text)):
                    yield line, text


def filled(text: str, row: dict[str, str]) -> str:
    """A step of an outline, with the values of one example."""
    return _PARAMETER.sub(lambda found: row.get(found[1], found[0]), text)


def _scenarios(parents: list[Json], backgrounds: list[Json]) -> Iterator[Scenario]:
    for child in parents[-1]["children"]:
        if "background" in child:
            backgrounds = [*backgrounds, child["background"]]
        elif "rule" in child:
            yield from _scenarios([*parents, child["rule"]], backgrounds)
        else:
            yield Scenario(child["scenario"], parents, backgrounds)


def _parsed(text: str) -> Json:
    try:
        # Older scanners open a string that names a file. With a line end, it names none.
        return dict(Parser().parse(TokenScanner(f"{text}\n")))
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        # The parser's own message quotes the line, which may hold a password.
        line = getattr(first, "location", {}).get("line", 1)
        raise Unreadable(f"not valid Gherkin on line {line}") from None
