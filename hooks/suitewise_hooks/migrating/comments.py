"""Turns one file's `eslint-disable` comments for the plugin into directives."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import NamedTuple

from suitewise.document import Document
from suitewise.findings import Edit, FileReport, Finding
from suitewise.model.file import SuiteFile
from suitewise.reasons import reason_problem
from suitewise.source import Span
from suitewise.suppressions.applying import Suppressions
from suitewise.suppressions.directives import Directive, read_directives, written_in
from suitewise.suppressions.insertion import suppression_edit
from suitewise.suppressions.removal import without_directive
from suitewise.syntax.nodes import Call, Function
from suitewise_hooks.migrating.eslint_config import EslintConfig

_DASHES = re.compile(rb"[\s,]*-+\s*")


class Fate(Enum):
    """What becomes of a rule's name in a comment. Those that stay have the words that say why."""

    CONVERTED = "converted"
    DROPPED = "dropped"
    GIVEN_UP = "given up"
    NO_REASON = "they give no reason. Add ` -- REASON` and run this again, or mend the finding"
    NO_RULE = "no rule that is on stands for theirs"
    NOT_READ = "the file is not checked, or only in part"
    SETTING = "they set a rule for one file. Write an entry under `overrides`"
    UNSAFE = "rewriting them would bring a finding back"


REWRITTEN = (Fate.CONVERTED, Fate.DROPPED, Fate.GIVEN_UP)
# What `--drop-comments` gives up.
DROPPABLE = (Fate.NO_REASON, Fate.NO_RULE)


class Outcome(NamedTuple):
    line: int
    name: str
    fate: Fate


class Comments:
    """`ours` has the ids that stand for each of the plugin's rules. `report` is the file's.

    With `drops`, a comment that cannot become a directive is removed.
    """

    def __init__(
        self,
        document: Document,
        report: FileReport,
        eslint: EslintConfig,
        ours: Mapping[str, tuple[str, ...]],
        is_on: Callable[[str], bool],
        drops: bool,
    ) -> None:
        self.edits: list[Edit] = []
        self.outcomes: list[Outcome] = []
        self._document, self._report, self._eslint = document, report, eslint
        self._ours, self._is_on, self._drops = ours, is_on, drops
        self._suppressions = Suppressions(document, ())
        source = document.source
        written = [each for comment in document.comments for each in written_in(comment, source)]
        themselves = {id: (id,) for _, each in written for id in each.rule_ids}
        reaches = read_directives(document, any_reason=True, counterparts=themselves)
        self._lines = {(each.start, each.rule_ids[0]): each.lines for each in reaches if each.names}
        self._still_open: set[str] = set()
        for keyword, directive in written:
            if keyword.startswith("eslint"):
                self._convert(keyword, directive)
        setting = re.compile(rf"\s*eslint\s.*?({re.escape(eslint.prefix)}[\w-]+)", re.DOTALL)
        for comment in document.comments:
            if found := setting.match(comment.text):
                self.outcomes.append(Outcome(source.line_of(comment.start), found[1], Fate.SETTING))

    def _convert(self, keyword: str, directive: Directive) -> None:
        names = [id for id in directive.rule_ids if id.startswith(self._eslint.prefix)]
        covered: list[Finding] = []
        gone = set(names) - self._still_open
        if keyword == "eslint-enable":
            self._still_open = self._still_open - set(names) if directive.names else set()
        for name in () if keyword == "eslint-enable" else names:
            findings = self._covered(directive, name)
            fate = self._fate(directive, name.removeprefix(self._eslint.prefix), bool(findings))
            if self._drops and fate in DROPPABLE:
                fate, findings = Fate.GIVEN_UP, []
            self.outcomes.append(Outcome(directive.line, name, fate))
            if fate in REWRITTEN:
                gone.add(name)
                covered += findings
            else:
                gone.discard(name)
                self._still_open.update([name] * (keyword == "eslint-disable"))
        if gone:
            self._rewrite(keyword, directive, gone, covered)

    def _covered(self, directive: Directive, name: str) -> list[Finding]:
        ids = self._ours.get(name.removeprefix(self._eslint.prefix), ())
        hidden = (e.finding for e in self._report.suppressed if e.directive_line == directive.line)
        lines = self._lines[directive.start, name]
        every = [each for each in (*self._report.findings, *hidden) if each.rule_id in ids]
        file = self._document
        if not (every and lines and isinstance(file, SuiteFile)):
            return []
        # The plugin may report a call of several lines on another of them than we do.
        begun = [call for call in file.calls if file.source.line_of(call.start) in lines]
        found = [each for each in every if each.range.line in lines or _is_in(file, each, begun)]
        offset = file.source.line_span(min(lines[-1], len(file.source.line_starts))).end
        around = [call for call in file.calls if _holds(call, offset - 1)]
        return found or [each for each in every if _is_in(file, each, around)]

    def _fate(self, directive: Directive, name: str, covers: bool) -> Fate:
        if covers:
            return Fate.NO_REASON if reason_problem(directive.reason) else Fate.CONVERTED
        if self._report.skipped:
            return Fate.NOT_READ
        entry = self._eslint.rules.get(name)
        # A rule that the given config lacks may be on in this file, through an override.
        if entry and (entry.level == "off" or any(map(self._is_on, self._ours.get(name, ())))):
            return Fate.DROPPED
        return Fate.NO_RULE

    def _rewrite(
        self, keyword: str, directive: Directive, gone: set[str], covered: list[Finding]
    ) -> None:
        names = directive.names
        if kept := [each.id for each in names if each.id not in gone]:
            self._replace(names[0].start, names[-1].end, ", ".join(kept))
        elif covered and (scope := self._scope(keyword, directive, covered)):
            ours = f"suitewise-disable-{scope} {_ids(covered)}"
            self._replace(directive.start, names[-1].end, ours)
            return
        elif directive.reason and not covered:
            # What a person wrote stays, as a plain comment.
            dashes = _DASHES.match(self._document.source.data, names[-1].end)
            self._replace(directive.start, dashes.end() if dashes else names[-1].end, "")
        else:
            self._replace(*without_directive(self._suppressions, directive))
        for line in sorted({each.range.line for each in covered}):
            ids = _ids([each for each in covered if each.range.line == line])
            edit = suppression_edit(self._document, line, ids, directive.reason)
            self.edits += [edit] if edit else []

    def _scope(self, keyword: str, directive: Directive, covered: list[Finding]) -> str | None:
        """None where no one directive in the comment's place reaches just what it covers."""
        if keyword != "eslint-disable":
            lines = self._lines[directive.start, directive.rule_ids[0]]
            reaches = all(each.range.line in lines for each in covered)
            return keyword.removeprefix("eslint-disable-") if reaches else None
        last = len(self._document.source.line_starts)
        is_open = all(last in self._lines[directive.start, id] for id in directive.rule_ids)
        ids = {each.rule_id for each in covered}
        above = (each for each in self._report.findings if each.range.line < directive.line)
        return "file" if is_open and not any(each.rule_id in ids for each in above) else None

    def _replace(self, start: int, end: int, text: str) -> None:
        self.edits.append(Edit(self._document.source.range(Span(start, end)), text))


def _is_in(file: SuiteFile, finding: Finding, calls: list[Call]) -> bool:
    offset = file.source.offset(finding.range.line, finding.range.column)
    return any(_holds(call, offset) for call in calls)


def _holds(call: Call, offset: int) -> bool:
    """A callback is no part of its call."""
    if not call.start <= offset < call.end:
        return False
    callbacks = (each for each in call.walk(into_functions=False) if isinstance(each, Function))
    return not any(each.start <= offset < each.end for each in callbacks)


def _ids(findings: list[Finding]) -> str:
    return ", ".join(sorted({each.rule_id for each in findings}))
