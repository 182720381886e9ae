"""The rules as data and as Markdown, for `rules`, `explain`, SARIF and the rule reference."""

import os
import re
from typing import Any

from suitewise.rule import Rule
from suitewise_reports.output.json_report import confidence

_LANGUAGES = {".yml": "yaml", ".jsonl": "json", ".feature": "gherkin", "": "dockerfile"}
_FIXES = {"safe": "fixed by `--fix`", "offer": "a fix is offered in the editor"}


def rule_entry(rule: Rule) -> dict[str, Any]:
    return {
        "ruleId": rule.id,
        "title": rule.title,
        "dimension": rule.dimension,
        "severity": rule.severity.value,
        "qaiqSeverity": rule.preset_severity("qaiq"),
        "confidence": confidence(rule.heuristic),
        "fix": rule.fix,
        "rationale": rule.rationale,
    }


def rule_facts(rule: Rule) -> str:
    """One sentence of Markdown."""
    facts = [
        f"{rule.severity} by default",
        f"{rule.preset_severity('qaiq') or 'off'} in the `qaiq` preset",
        *(["heuristic"] if rule.heuristic else []),
        *([_FIXES[rule.fix]] if rule.fix else []),
    ]
    return f"`{rule.dimension}`: {'; '.join(facts)}."


def rule_body(rule: Rule) -> str:
    """The explanation and the examples, in Markdown."""
    blocks = [rule.explanation]
    for path, code in rule.example_context.items():
        if code.strip():
            blocks += f"Given `{path}`:", _fenced(code, path)
    blocks += "Bad:", _fenced(rule.bad, rule.example_path)
    blocks += "Good:", _fenced(rule.good, rule.example_path)
    return "\n\n".join(blocks)


def _fenced(code: str, path: str) -> str:
    suffix = os.path.splitext(path)[1]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return "\n".join([fence + _LANGUAGES.get(suffix, suffix[1:]), code.strip("\n"), fence])
