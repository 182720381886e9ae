"""WAIT: waiting for the right thing."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
