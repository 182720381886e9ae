"""ISO: tests that stand alone."""

from suitewise.rule import Rule
from suitewise_rules.isolation.fixed_identity import fixed_identity
from suitewise_rules.isolation.literal_secret import literal_secret
from suitewise_rules.isolation.no_teardown import no_teardown
from suitewise_rules.isolation.serial_mode import serial_mode
from suitewise_rules.isolation.shared_state import shared_state

RULES: tuple[Rule, ...] = (shared_state, serial_mode, no_teardown, fixed_identity, literal_secret)
