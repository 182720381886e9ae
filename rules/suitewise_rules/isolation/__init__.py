"""ISO: tests that stand alone."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
