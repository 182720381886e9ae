"""HLT: leftovers and broken declarations."""

from suitewise.rule import Rule
from suitewise_rules.health.broken_declaration import broken_declaration
from suitewise_rules.health.commented_test import commented_test
from suitewise_rules.health.duplicate_title import duplicate_title
from suitewise_rules.health.focused import focused
from suitewise_rules.health.paused import paused
from suitewise_rules.health.unexplained_skip import unexplained_skip
from suitewise_rules.health.unpassed_variable import unpassed_variable

RULES: tuple[Rule, ...] = (
    focused,
    unexplained_skip,
    commented_test,
    paused,
    duplicate_title,
    broken_declaration,
    unpassed_variable,
)
