"""Every rule: one file each, one folder per family. `RULES` is the public API."""

from suitewise.rule import Rule
from suitewise_rules import (
    assertions,
    ci,
    health,
    isolation,
    locators,
    quality,
    suppressions,
    waits,
)

__all__ = ["RULES"]

RULES: tuple[Rule, ...] = (
    *waits.RULES,
    *locators.RULES,
    *isolation.RULES,
    *assertions.RULES,
    *ci.RULES,
    *health.RULES,
    *suppressions.RULES,
    *quality.RULES,
)
