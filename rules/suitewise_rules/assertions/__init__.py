"""ASR: checks that can fail."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
