"""CI: the Playwright config and the pipeline."""

from suitewise.rule import Rule

RULES: tuple[Rule, ...] = ()
