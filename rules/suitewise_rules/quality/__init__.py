"""QLT: well-formed `quality` fields."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
