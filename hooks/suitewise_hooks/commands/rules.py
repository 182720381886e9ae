"""`suitewise rules`: the catalogue."""

import argparse
import sys
from collections.abc import Iterator
from itertools import groupby

from suitewise.config.settings import PRESETS
from suitewise.errors import ConfigError
from suitewise.rule import SCORED_DIMENSIONS, Rule
from suitewise.workspace import Workspace
from suitewise_hooks.output import print_blocks, print_json
from suitewise_reports.output.catalogue import rule_entry
from suitewise_reports.output.plain import printable
from suitewise_rules import RULES

_COLUMNS = {"Rule": 9, "Default": 7, "qaiq": 7, "Fix": 6}
_FIXES = {"safe": "--fix", "offer": "editor", None: ""}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the rules as JSON")


def run(args: argparse.Namespace) -> int:
    try:
        rules = list(Workspace(".", RULES).rules_for(".").values())
    except ConfigError as error:
        # Whoever is mending a config needs the list most.
        print(printable(f"Custom rules are not listed: {error}"), file=sys.stderr)
        rules = list(RULES)
    if args.json:
        print_json({"rules": [rule_entry(rule) for rule in rules]})
    else:
        print_blocks(_catalogue(rules))
    return 0


def _catalogue(listed: list[Rule]) -> Iterator[str]:
    from rich.table import Table
    from rich.text import Text

    from suitewise_hooks.console import SEVERITY_STYLES, rendered

    for dimension, rules in groupby(listed, lambda rule: rule.dimension):
        table = Table(box=None, header_style="dim")
        for heading, width in _COLUMNS.items():
            table.add_column(heading, min_width=width, no_wrap=True)
        table.add_column("Title")
        for rule in rules:
            severities = (
                Text(severity, SEVERITY_STYLES[severity]) if severity else Text("off", "dim")
                for severity in map(rule.preset_severity, PRESETS)
            )
            table.add_row(
                rule.id + "~" * rule.heuristic, *severities, _FIXES[rule.fix], Text(rule.title)
            )
        note = "" if dimension in SCORED_DIMENSIONS else " (not scored)"
        yield f"{rendered(Text(dimension + note, 'bold'))}\n{rendered(table)}"
    yield "~ marks a heuristic rule. For a rule's reason and examples: suitewise explain ID"
