"""Applies a document's directives to its findings, and keeps what the SUP rules need to know."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from suitewise.config.eslint_plugin import COUNTERPARTS
from suitewise.config.spelling import nearest
from suitewise.document import Comment, Document
from suitewise.findings import Finding, Suppressed
from suitewise.model.file import SuiteFile
from suitewise.reasons import reason_problem
from suitewise.rule import RECORD_DIMENSIONS
from suitewise.source import Spanned
from suitewise.suppressions.comment_places import Places, left_to_audit, places_in
from suitewise.suppressions.directives import Directive, read_directives
from suitewise.suppressions.lookalikes import lookalikes
from suitewise.suppressions.unresolved import covers_unresolved_code

# A suggestion takes about a millisecond, and a hostile file can name 100,000 rules.
_MOST_SUGGESTIONS = 100


def can_be_suppressed(rule_id: str) -> bool:
    return rule_id.partition("-")[0] not in RECORD_DIMENSIONS.values()


class Suppressions(Document):
    """A document's directives and what each suppressed, which is what the SUP rules are given.

    `directives` leaves out the eslint comments, which are eslint's to judge.
    """

    def __init__(self, document: Document, known: Collection[str]) -> None:
        super().__init__(document.path, document.source)
        self.known = known
        self._document = document
        self._all = read_directives(document)
        self.directives = [one for one in self._all if not one.from_eslint]
        self.lookalikes = list(lookalikes(document, {one.start for one in self._all}))
        self._used: set[tuple[int, str]] = set()
        self._meant: dict[str, str | None] = {}
        self._ran: Collection[str] = ()
        self._standing: set[tuple[str, int]] = set()

    @property
    def comments(self) -> Sequence[Comment]:
        return self._document.comments

    @cached_property
    def places(self) -> Places | None:
        return places_in(self._document)

    def is_understood(self, span: Spanned) -> bool:
        return self._document.is_understood(span)

    def apply(
        self, findings: Iterable[Finding], ran: Collection[str]
    ) -> tuple[list[Finding], list[Suppressed]]:
        """The findings that stand and those suppressed. `ran` are the rules that read it all."""
        self._ran = ran
        if not self._all:
            return list(findings), []
        ordered = sorted(findings, key=lambda found: (found.range, found.rule_id))
        lines: dict[str, set[int]] = {}
        for finding in ordered:
            if finding.dimension not in RECORD_DIMENSIONS:
                lines.setdefault(finding.rule_id, set()).add(finding.range.line)
        # The narrowest directive gives the reason, as it was written for this very finding.
        narrow_first = sorted(self._all, key=lambda one: (one.whole_file, len(one.lines)))
        valid = [one for one in narrow_first if reason_problem(one.reason) is None]
        covered = {rule_id: self._cover(rule_id, lines[rule_id], valid) for rule_id in lines}
        standing: list[Finding] = []
        suppressed: list[Suppressed] = []
        for finding in ordered:
            if directive := covered.get(finding.rule_id, {}).get(finding.range.line):
                suppressed.append(Suppressed(finding, directive.reason, directive.line))
            else:
                standing.append(finding)
                self._standing.add((finding.rule_id, finding.range.line))
        return standing, suppressed

    def is_idle(self, directive: Directive, rule_id: str) -> bool:
        """Whether it is known that naming this rule there suppresses nothing."""
        if rule_id in left_to_audit(self._document):
            return False
        if rule_id not in self._ran or (directive.start, rule_id) in self._used:
            return False
        file = self._document
        if isinstance(file, SuiteFile) and can_be_suppressed(rule_id):
            return not covers_unresolved_code(file, directive)
        return True

    def rule_meant_by(self, name: str) -> str | None:
        """For a misspelt id, or for the name of one of the ESLint plugin's rules."""
        if ours := COUNTERPARTS.get(name) or COUNTERPARTS.get(f"playwright/{name}"):
            return ours[0]
        if name not in self._meant and len(self._meant) < _MOST_SUGGESTIONS:
            self._meant[name] = nearest(name, filter(can_be_suppressed, self.known))
        return self._meant.get(name)

    def is_reported(self, rule_id: str, line: int) -> bool:
        return (rule_id, line) in self._standing

    def _cover(self, rule_id: str, lines: set[int], valid: list[Directive]) -> dict[int, Directive]:
        directives = [one for one in valid if rule_id in one.rule_ids]
        covered = self._match(rule_id, lines, directives)
        # A line inside a template string is reached from above the line where the string begins.
        next_line = [one for one in directives if not one.whole_file]
        if next_line and (len(covered) < len(lines) or directives != next_line) and self.places:
            moved = {line: self.places.line_for_comment(line) for line in lines}
            from_above = self._match(rule_id, set(moved.values()), next_line)
            for line, above in moved.items():
                if above != line and above in from_above:
                    covered[line] = from_above[above]
        return covered

    def _match(
        self, rule_id: str, lines: set[int], directives: list[Directive]
    ) -> dict[int, Directive]:
        every, left = sorted(lines), sorted(lines)
        covered: dict[int, Directive] = {}
        for directive in directives:
            first, stop = directive.lines.start, directive.lines.stop
            if bisect_left(every, first) < bisect_left(every, stop):
                self._used.add((directive.start, rule_id))
                taken = slice(bisect_left(left, first), bisect_left(left, stop))
                covered.update(dict.fromkeys(left[taken], directive))
                del left[taken]
        return covered
