"""SUP: directives that record a real decision."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
