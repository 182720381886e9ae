"""`suitewise explain ID`: one rule's reason and examples."""

import argparse
import sys

from suitewise.config.spelling import has_other_family, known_rule
from suitewise.rule import RECORD_DIMENSIONS
from suitewise_hooks.output import print_blocks
from suitewise_hooks.streams import wants_colour
from suitewise_reports.output.catalogue import rule_body, rule_facts
from suitewise_rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a rule id, such as WAIT-001")


def run(args: argparse.Namespace) -> int:
    rules = {rule.id: rule for rule in RULES}
    if has_other_family([args.id], rules):
        from suitewise.workspace import Workspace

        rules |= Workspace(".", RULES).rules_within(["."])
    rule = rules[known_rule(args.id, rules)]
    heading = f"{rule.id}: {rule.title}"
    body = f"{rule_facts(rule)}\n\n{rule_body(rule)}"
    if rule.dimension not in RECORD_DIMENSIONS:
        directive = f"suitewise-disable-next-line {rule.id} -- REASON"
        body += f"\n\nTo keep such code, say why in a comment above it: `{directive}`"
    print_blocks(_styled(heading, body) if wants_colour(sys.stdout) else [f"# {heading}", body])
    return 0


def _styled(heading: str, body: str) -> list[str]:
    from rich.markdown import Markdown
    from rich.text import Text

    from suitewise_hooks.console import rendered

    return [rendered(Text(heading, "bold")), rendered(Markdown(body, code_theme="ansi_dark"))]
