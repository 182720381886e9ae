"""Runs rules over one document and turns their problems into findings."""

from collections import Counter
from collections.abc import Iterable, Mapping

from suitewise.config.settings import RuleOptions
from suitewise.document import Document
from suitewise.findings import (
    Edit,
    Excerpt,
    FileReport,
    Finding,
    FindingFix,
    Related,
    Severity,
    Skipped,
)
from suitewise.rule import RUN_EVIDENCE, Level, Problem, Rule
from suitewise.source import Span
from suitewise.suppressions.applying import Suppressions

_CONTEXT_LINES = 1
_EXCERPT_LINES = 8
_MATCH_BYTES = 200


def check_document(
    document: Document,
    rules: Mapping[str, Rule],
    active: Mapping[str, Level],
    options: RuleOptions,
    fixes_from: Severity | None,
) -> FileReport:
    """`active` has each rule that is on for this file. A finding below `fixes_from` gets no fix."""
    return findings_alone(document, rules, active, options, fixes_from)._replace(
        tests=document.test_count,
        opportunities=_opportunities(document, [rules[rule_id] for rule_id in active]),
        gaps=tuple(Skipped(document.path, gap, partly=True) for gap in document.gaps()),
        understood=document.understood(),
    )


def findings_alone(
    document: Document,
    rules: Mapping[str, Rule],
    active: Mapping[str, Level],
    options: RuleOptions,
    fixes_from: Severity | None = None,
) -> FileReport:
    """A report without what a score is made of, and by default without fixes."""
    levels = [(rules[rule_id], level) for rule_id, level in active.items()]
    run = _Run(document, levels, options, fixes_from)
    suppressions = Suppressions(document, known=rules.keys())
    findings, suppressed = suppressions.apply(run.findings_in(document), ran=run.completed())
    if suppressions.directives or suppressions.lookalikes:
        findings += run.findings_in(suppressions)
    if document.partial_reason:
        run.skipped.append(
            Skipped(document.path, f"partly read: {document.partial_reason}", partly=True)
        )
    return FileReport(
        path=document.path,
        checked=True,
        findings=tuple(sorted(findings, key=lambda found: (found.range, found.rule_id))),
        suppressed=tuple(each._replace(reason=document.mask(each.reason)) for each in suppressed),
        skipped=tuple(each._replace(reason=document.mask(each.reason)) for each in run.skipped),
    )


def _opportunities(document: Document, rules: list[Rule]) -> dict[str, int]:
    # A dimension whose rules are all off is not measured, rather than perfect.
    measured = {rule.dimension for rule in rules}
    opportunities = Counter(
        {key: len(spans) for key, spans in document.opportunities().items() if key in measured}
    )
    if document.configures_ci:
        opportunities["ci-hygiene"] += sum(
            rule.dimension == "ci-hygiene" and type(document) in rule.reads for rule in rules
        )
    return dict(+opportunities)


class _Run:
    def __init__(
        self,
        document: Document,
        rules: list[tuple[Rule, Level]],
        options: RuleOptions,
        fixes_from: Severity | None,
    ) -> None:
        self.document = document
        self.rules = rules
        self._options = options
        self._fixes_from = fixes_from
        self.skipped: list[Skipped] = []
        self._failed: set[str] = set()

    def completed(self) -> set[str]:
        """The rules whose silence means something."""
        if self.document.partial_reason:
            return set()
        return {rule.id for rule, _ in self.rules if rule.dimension != RUN_EVIDENCE} - self._failed

    def findings_in(self, subject: Document) -> list[Finding]:
        findings: list[Finding] = []
        for rule, level in self.rules:
            if not isinstance(subject, rule.reads):
                continue
            try:
                problems = _distinct(rule.problems(subject, self._options.get(rule.id, {})))
                findings += [
                    self._finding(rule, level, problem)
                    for problem in problems
                    if subject.is_understood(problem.span)
                ]
            except Exception as error:
                self._failed.add(rule.id)
                reason = f"rule {rule.id} failed: {type(error).__name__}: {error}"
                self.skipped.append(Skipped(subject.path, reason, partly=True))
        return findings

    def _finding(self, rule: Rule, level: Level, problem: Problem) -> Finding:
        source, shown, span = self.document.source, self.document.masked_source, problem.span
        where, mask = source.range(span), self.document.mask
        first = max(1, where.line - _CONTEXT_LINES)
        last = min(where.end_line + _CONTEXT_LINES, first + _EXCERPT_LINES - 1)
        last = min(last, len(shown.line_starts))
        seen = self.document.masked_span(span)
        match = shown.data[seen.start : min(seen.end, seen.start + _MATCH_BYTES)]
        test = self.document.test_title_at(span)
        severity = level.severity_of(problem)
        wants_fix = self._fixes_from is not None and severity.reaches(self._fixes_from)
        return Finding(
            rule_id=rule.id,
            dimension=rule.dimension,
            severity=severity,
            heuristic=rule.heuristic,
            title=rule.title,
            message=mask(problem.message),
            rationale=rule.rationale,
            path=self.document.path,
            range=where,
            match=match.decode(errors="ignore").replace("\r\n", "\n"),
            excerpt=Excerpt(first, tuple(shown.line(line) for line in range(first, last + 1))),
            identity=problem.identity or self.document.identity(span),
            related=tuple(
                Related(cause.path, cause.source.range(cause.span), mask(cause.message))
                for cause in problem.causes
            ),
            fix=_fix(self.document, rule, problem) if wants_fix else None,
            test=test and mask(test),
        )


def _distinct(problems: Iterable[Problem]) -> Iterable[Problem]:
    return {(found.span.start, found.span.end, found.message): found for found in problems}.values()


def _fix(document: Document, rule: Rule, problem: Problem) -> FindingFix | None:
    """Only an offer to remove a directive may take a comment with it."""
    fix = problem.fix() if callable(problem.fix) else problem.fix
    if fix is None:
        return None
    if (fix.safe or Suppressions not in rule.reads) and fix.loses_a_comment(document):
        return None
    edits = (
        Edit(document.source.range(Span(start, end)), text) for start, end, text in fix.changes
    )
    return FindingFix(document.mask(fix.title), tuple(edits), fix.safe, fix.ends_debugging)
