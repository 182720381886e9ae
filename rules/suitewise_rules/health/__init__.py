"""HLT: leftovers and broken declarations."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
