"""LOC: finding elements as a user does."""

from suitewise.rule import Rule
from suitewise_rules.locators.discarded_locator import discarded_locator
from suitewise_rules.locators.element_handle import element_handle
from suitewise_rules.locators.long_text import long_text
from suitewise_rules.locators.positional import positional
from suitewise_rules.locators.selector_action import selector_action
from suitewise_rules.locators.structural_selector import structural_selector

RULES: tuple[Rule, ...] = (
    structural_selector,
    positional,
    long_text,
    element_handle,
    selector_action,
    discarded_locator,
)
