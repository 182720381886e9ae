"""LOC: finding elements as a user does."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
