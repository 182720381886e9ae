"""Hover: why a finding matters, what a test does, and what a directive or `quality` field says."""

import os
from collections.abc import Mapping

from lsprotocol import types

from suitewise.document import Document
from suitewise.findings import FileReport, Range
from suitewise.model.file import SuiteFile
from suitewise.quality.field import quality_fields
from suitewise.reasons import reason_problem
from suitewise.rule import CUSTOM, RUN_EVIDENCE, Rule
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.suppressions.comment_places import left_to_audit
from suitewise.suppressions.directives import Directive, read_directives
from suitewise_reports.output.plain import counted
from suitewise_reports.quality.explaining import explain_field
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.examples import short_example
from suitewise_server.lsp.inherited import describe_inherited, inherited_findings
from suitewise_server.lsp.markup import Markup
from suitewise_server.lsp.run_evidence import describe_evidence, describe_runs
from suitewise_server.lsp.session import Session
from suitewise_server.lsp.step_list import describe_steps

_LANGUAGES = {".ts": "typescript", ".js": "javascript", ".yml": "yaml", ".jsonl": "json"}


def hover(session: Session, buffer: Buffer, params: types.HoverParams) -> types.Hover | None:
    place = buffer.positions.place(params.position)
    report = session.analysis(buffer).report
    rules = session.rules(buffer)
    markup = Markup(session.client.markdown_hover)
    ranges: list[Range] = []

    def is_here(where: Range) -> bool:
        if inside := where[:2] <= place <= where[2:]:
            ranges.append(where)
        return inside

    document = session.document(buffer) if report.checked else None
    if document:
        source = document.source
        for directive in read_directives(document):
            if is_here(source.range(directive.comment if _is_alone(directive) else directive)):
                _describe_directive(markup, directive, document, report, rules)
        for field in quality_fields(document):
            if is_here(source.range(field.span)):
                markup.section()
                markup.prose(document.mask(explain_field(field)))
    here = [finding for finding in reversed(report.findings) if is_here(finding.range)]
    tests = document.tests if isinstance(document, SuiteFile) else []
    around = next((t for t in tests if t.file.source.range(t.call).holds(place)), None)
    titled = next((t for t in tests if is_here(t.file.source.range(t.title_node or t.head))), None)
    for finding in here:
        if finding.dimension == RUN_EVIDENCE:
            describe_evidence(markup, session, finding, None if titled else around)
    # Innermost first, and each rule once. The editor shows the finding's own message already.
    for rule_id in dict.fromkeys(each.rule_id for each in here if each.dimension != RUN_EVIDENCE):
        describe_rule(markup, rules[rule_id])
    if titled:
        describe_runs(markup, titled)
        if inherited := inherited_findings(session, buffer, titled):
            describe_inherited(markup, session, inherited)
        describe_steps(markup, titled, session.link)
    if not markup:
        return None
    return types.Hover(markup.content(), buffer.positions.range(max(ranges)))


def describe_rule(markup: Markup, rule: Rule) -> None:
    """One paragraph and a few lines of code, so that it fits without scrolling."""
    markup.section()
    if rule.dimension == CUSTOM:
        # These are the team's own words, and no Markdown of ours.
        markup.title(f"{rule.id}: {rule.title}")
        markup.text(rule.rationale)
        if rule.good:
            markup.code(rule.good, "typescript")
        return
    kind = " (a heuristic)" if rule.heuristic else ""
    markup.prose(f"**{rule.id}: {rule.title}**{kind}. {rule.rationale} Better:")
    suffix = os.path.splitext(rule.example_path)[1]
    markup.code(short_example(rule), _LANGUAGES.get(suffix, suffix[1:]))


def _is_alone(directive: Directive) -> bool:
    """Whether the comment is this one line, so that its delimiters count as the directive."""
    return "\n" not in directive.comment.text


def _describe_directive(
    markup: Markup,
    directive: Directive,
    document: Document,
    report: FileReport,
    rules: Mapping[str, Rule],
) -> None:
    problem = reason_problem(directive.reason)
    for rule_id in directive.rule_ids:
        rule = rules.get(rule_id)
        markup.title(f"{rule_id}: {rule.title if rule else 'no such rule'}")
        if rule is None:
            continue
        (markup.text if rule.dimension == CUSTOM else markup.prose)(rule.rationale)
        if not can_be_suppressed(rule_id):
            markup.prose("This rule cannot be suppressed.")
        elif rule_id in left_to_audit(document):
            markup.prose("Only `suitewise audit` looks for this here.")
        elif not problem:
            hidden = sum(
                entry.directive_line == directive.line and entry.finding.rule_id == rule_id
                for entry in report.suppressed
            )
            markup.prose(f"Suppressed here: {counted(hidden, 'finding')}.")
    if not directive.rule_ids:
        markup.title("This directive names no rule")
    if problem:
        markup.text(f"The reason does not hold, so nothing is suppressed. {problem}")
    else:
        markup.text(f"The reason holds: {document.mask(directive.reason)}")
