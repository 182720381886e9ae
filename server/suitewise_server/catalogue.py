"""The rules, as both servers look them up."""

from suitewise_rules import RULES

RULES_BY_ID = {rule.id: rule for rule in RULES}
