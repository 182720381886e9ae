"""The tools. To add one, write a function here and name it in `TOOLS`.

Its first parameter takes the roots, and the others are the client's arguments. Its docstring is
its description and its return type, a `Result`, its output schema. It refuses by raising
`SuitewiseError`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from suitewise.config.spelling import known_rule, known_rules, quoted
from suitewise.errors import ConfigError, SuitewiseError
from suitewise.findings import Report, Severity
from suitewise.rule import CUSTOM, Rule
from suitewise_reports.output.catalogue import rule_entry
from suitewise_reports.output.json_report import report_document
from suitewise_rules import RULES
from suitewise_server.mcp.paging import USUAL_LIMIT, filtered, page_of
from suitewise_server.mcp.preflight import preflight
from suitewise_server.mcp.results import (
    STANDING_CAVEATS,
    Explanation,
    Result,
    Review,
    RuleList,
    Scorecard,
)
from suitewise_server.mcp.roots import Roots
from suitewise_server.mcp.snippets import check_snippet

_DIMENSIONS = dict.fromkeys((*(rule.dimension for rule in RULES), CUSTOM))
_DIMENSION_NAMES = ", ".join(_DIMENSIONS)
_BEYOND_THE_SNIPPET = "What the snippet uses but neither defines nor imports from the project"


def scan(
    roots: Roots,
    path: Annotated[
        str, Field(description="A folder or file, absolute or from the first root")
    ] = ".",
    severity: Annotated[
        Literal["error", "warning", "info"] | None,
        Field(description="Only findings of this severity or higher"),
    ] = None,
    rules: Annotated[
        list[str] | None, Field(description="Only these rules or families: WAIT-001, LOC")
    ] = None,
    limit: Annotated[
        int | None, Field(ge=1, description=f"The most findings on a page. Use {USUAL_LIMIT}")
    ] = None,
    cursor: Annotated[
        str | None,
        Field(description="The last page's nextCursor, with the same path, severity and rules"),
    ] = None,
) -> Scorecard:
    """The hygiene scorecard of a Playwright suite: a score for each dimension, and its findings.

    Start with `severity: "error"` and `limit: 50`. Read `totals`, then narrow by `rules` or `path`,
    or pass `nextCursor` as `cursor` for the next page. With none of `severity`, `rules`, `limit`
    and `cursor` it returns every finding in full: millions of characters on a large suite.

    It follows imports into fixtures, page objects and helpers, and runs nothing.
    """
    target, names = roots.admit(path), [name.strip() for name in rules or ()]
    workspace = roots.workspace(target)
    wanted = known_rules(names, workspace.rules_to_find(names, [target]))
    report = workspace.check([target], follow_tests=True)
    if not report.files:
        raise SuitewiseError(f"{path}: no Playwright suite code, config or scenario to check")
    document = report_document(report, roots.base)
    if (severity, rules, limit, cursor) != (None, None, None, None):
        document = filtered(document, report, Severity(severity or "info"), wanted)
        document = page_of(document, limit or USUAL_LIMIT, cursor)
    return Scorecard.model_validate(document)


def review_snippet(
    roots: Roots,
    code: Annotated[str, Field(description="TypeScript or JavaScript. Imports may be left out")],
    path: Annotated[
        str | None,
        Field(description="Where it will be saved, so that its imports and config are followed"),
    ] = None,
) -> Review:
    """Findings for Playwright code that is not saved yet, on the snippet's own lines.

    It takes a whole file, a bare test, a few statements, or a page-object class or method.
    No findings does not mean that the test is right.
    """
    report = Report((check_snippet(roots, code, path),))
    review = Review.model_validate(report_document(report, roots.base))
    review.not_measured.insert(0, _BEYOND_THE_SNIPPET)
    return review


def explain_rule(
    roots: Roots,
    ruleId: Annotated[str, Field(description="Such as WAIT-001")],
) -> Explanation:
    """Why one rule matters, with a generic bad and good example."""
    known: dict[str, Rule] = {}
    for root in reversed(roots.folders):
        known |= roots.workspace(root).rules_to_find([ruleId], [root])
    rule = known[known_rule(ruleId, known)]
    more = {"explanation": rule.explanation, "bad": rule.bad, "good": rule.good}
    return Explanation.model_validate(rule_entry(rule) | more | STANDING_CAVEATS)


def list_rules(
    roots: Roots,
    dimension: Annotated[str | None, Field(description=f"One of: {_DIMENSION_NAMES}")] = None,
) -> RuleList:
    """Every rule, or those of one dimension. The project's own are in `custom`."""
    if dimension and dimension not in _DIMENSIONS:
        raise SuitewiseError(
            f"unknown dimension {quoted(dimension)}; use one of: {_DIMENSION_NAMES}"
        )
    known = {rule.id: rule for rule in RULES}
    for root in reversed(roots.folders):
        # `scan` says what is wrong with a config.
        with suppress(ConfigError):
            known |= roots.workspace(root).rules_within([root])
    rules = [rule for rule in known.values() if not dimension or rule.dimension == dimension]
    return RuleList.model_validate(
        {"rules": [rule_entry(rule) for rule in rules], **STANDING_CAVEATS}
    )


TOOLS: tuple[Callable[..., Result], ...] = (
    scan,
    review_snippet,
    preflight,
    explain_rule,
    list_rules,
)
