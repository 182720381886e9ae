"""The rules as data and as Markdown, for `rules`, `explain`, SARIF and the rule reference."""

import json
import os
import re
from typing import Any

from suitewise.rule import CUSTOM, POLICY, Option, Rule, key_of
from suitewise_reports.output.json_report import confidence

_LANGUAGES = {".yml": "yaml", ".jsonl": "json", ".feature": "gherkin", "": "dockerfile"}
_FIXES = {"safe": "fixed by `--fix`", "offer": "a fix is offered in the editor"}
_KINDS = {
    "flag": "true or false",
    "limit": "a whole number, or null",
    "numbers": "a list of numbers",
    "names": "a list of names",
    "wildcards": "a list, with `*` for anything",
    "pattern": "a regular expression",
    "patterns": "a regular expression, or one for each of {}",
}


def rule_entry(rule: Rule) -> dict[str, Any]:
    return {
        "ruleId": rule.id,
        "title": rule.title,
        "dimension": rule.dimension,
        "severity": rule.severity.value,
        "onByDefault": rule.preset_severity("recommended") is not None,
        "qaiqSeverity": rule.preset_severity("qaiq"),
        "confidence": confidence(rule.heuristic),
        "fix": rule.fix,
        "rationale": rule.rationale,
    }


def rule_facts(rule: Rule) -> str:
    """One sentence of Markdown."""
    if rule.dimension == POLICY:
        return f"`{POLICY}`: off until the config gives it a severity or options."
    if rule.dimension == CUSTOM:
        return f"`{CUSTOM}`: {rule.severity}, as defined under `customRules` in the config."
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
    if rule.options:
        blocks += "Options:", "\n".join(_option_item(*each) for each in rule.options.items())
    for path, code in rule.example_context.items():
        if code.strip():
            blocks += f"Given `{path}`:", _fenced(code, path)
    if rule.example_options:
        blocks.append(f"With `{json.dumps(rule.example_options)}`:")
    for name, code in (("Bad:", rule.bad), ("Good:", rule.good)):
        blocks += (name, _fenced(code, rule.example_path)) if code else ()
    return "\n\n".join(blocks)


def _option_item(name: str, option: Option) -> str:
    kind = _KINDS[option.kind].format(", ".join(option.choices))
    is_set = option.default not in (None, (), False)
    default = f" Default: {json.dumps(option.default)}." if is_set else ""
    return f"- `{key_of(name)}` ({kind}): {option.description}{default}"


def _fenced(code: str, path: str) -> str:
    suffix = os.path.splitext(path)[1]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return "\n".join([fence + _LANGUAGES.get(suffix, suffix[1:]), code.strip("\n"), fence])
