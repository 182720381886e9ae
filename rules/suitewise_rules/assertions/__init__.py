"""ASR: checks that can fail."""

from suitewise.rule import Rule
from suitewise_rules.assertions.always_truthy import always_truthy
from suitewise_rules.assertions.collapsed_comparison import collapsed_comparison
from suitewise_rules.assertions.conditional_assertions import conditional_assertions
from suitewise_rules.assertions.discarded_state import discarded_state
from suitewise_rules.assertions.missing_matcher import missing_matcher
from suitewise_rules.assertions.no_assertion import no_assertion
from suitewise_rules.assertions.one_shot_value import one_shot_value
from suitewise_rules.assertions.swallowed_assertion import swallowed_assertion
from suitewise_rules.assertions.tautology import tautology
from suitewise_rules.assertions.unawaited_assertion import unawaited_assertion

RULES: tuple[Rule, ...] = (
    no_assertion,
    tautology,
    unawaited_assertion,
    always_truthy,
    missing_matcher,
    swallowed_assertion,
    conditional_assertions,
    collapsed_comparison,
    one_shot_value,
    discarded_state,
)
