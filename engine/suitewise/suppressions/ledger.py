"""Applies a document's directives to its findings, and keeps what the SUP rules need to know."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise.document import Comment, Document
from suitewise.findings import Finding, Suppressed
from suitewise.rule import DIMENSIONS, RECORD_DIMENSIONS, Rule
from suitewise.source import Spanned
from suitewise.suppressions.directives import Directive, read_directives
from suitewise.suppressions.reasons import reason_problem

if TYPE_CHECKING:
    from suitewise.suppressions.places import Places


_FEW_LINES = 8


def can_be_suppressed(rule_id: str) -> bool:
    return DIMENSIONS.get(rule_id.partition("-")[0]) not in RECORD_DIMENSIONS


class Ledger(Document):
    """`directives` are the ones that the SUP rules judge: an eslint comment is eslint's to judge."""

    def __init__(self, document: Document, known: Collection[str]) -> None:
        super().__init__(document.path, document.source)
        self.known = known
        self._document = document
        self._all = read_directives(document)
        self.directives = [one for one in self._all if not one.from_eslint]
        self._used: set[tuple[int, str]] = set()
        self._ran: Collection[str] = ()
        self.standing: Sequence[Finding] = ()

    @property
    def comments(self) -> Sequence[Comment]:
        return self._document.comments

    def is_understood(self, span: Spanned) -> bool:
        return self._document.is_understood(span)

    def settle(
        self, findings: Iterable[Finding], rules: Mapping[str, Rule], ran: Collection[str]
    ) -> tuple[list[Finding], list[Suppressed]]:
        """The findings that stand and those suppressed. `ran` are the rules that read it all."""
        self._ran = ran
        if not self._all:
            return list(findings), []
        by_line: dict[tuple[str, int], list[Directive]] = {}
        wide: dict[str, list[Directive]] = {}
        for directive in self._all:
            if reason_problem(directive.reason) is None:
                for rule_id in filter(can_be_suppressed, directive.rule_ids):
                    if len(directive.lines) > _FEW_LINES or directive.whole_file:
                        wide.setdefault(rule_id, []).append(directive)
                    else:
                        for line in directive.lines:
                            by_line.setdefault((rule_id, line), []).append(directive)
        named = wide.keys() | {rule_id for rule_id, _ in by_line}

        def covering(rule_id: str, line: int) -> list[Directive]:
            around = (one for one in wide.get(rule_id, ()) if line in one.lines)
            return [*by_line.get((rule_id, line), ()), *around]

        standing: list[Finding] = []
        suppressed: list[Suppressed] = []
        for finding in sorted(findings, key=lambda found: (found.range, found.rule_id)):
            rule_id, line = finding.rule_id, finding.range.line
            found = covering(rule_id, line)
            if not found and rule_id in named:
                found = covering(rule_id, self._places.line_for_comment(line))
            if found:
                self._used.update((one.start, rule_id) for one in found)
                suppressed.append(Suppressed(finding, found[0].reason, found[0].line))
            else:
                standing.append(finding)
        self.standing = tuple(standing)
        return standing, suppressed

    def is_idle(self, directive: Directive, rule_id: str) -> bool:
        """Whether it is known that naming this rule there suppresses nothing."""
        return rule_id in self._ran and (directive.start, rule_id) not in self._used

    @cached_property
    def _places(self) -> "Places":
        from suitewise.suppressions.places import places_in

        return places_in(self._document)
