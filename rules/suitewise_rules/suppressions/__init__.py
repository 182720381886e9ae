"""SUP: the record of which findings were set aside, and why."""

from suitewise.rule import Rule
from suitewise_rules.suppressions.missing_reason import missing_reason
from suitewise_rules.suppressions.unknown_rule import unknown_rule
from suitewise_rules.suppressions.unused_directive import unused_directive

RULES: tuple[Rule, ...] = (missing_reason, unknown_rule, unused_directive)
