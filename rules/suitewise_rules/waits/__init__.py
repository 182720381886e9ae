"""WAIT: waiting for the right thing."""

from suitewise.rule import Rule
from suitewise_rules.waits.dropped_promise import dropped_promise
from suitewise_rules.waits.fixed_sleep import fixed_sleep
from suitewise_rules.waits.forced_action import forced_action
from suitewise_rules.waits.late_wait import late_wait
from suitewise_rules.waits.legacy_wait import legacy_wait
from suitewise_rules.waits.needless_await import needless_await
from suitewise_rules.waits.network_idle import network_idle
from suitewise_rules.waits.one_shot_state import one_shot_state
from suitewise_rules.waits.redundant_load_state import redundant_load_state
from suitewise_rules.waits.retry_loop import retry_loop

RULES: tuple[Rule, ...] = (
    fixed_sleep,
    one_shot_state,
    network_idle,
    redundant_load_state,
    retry_loop,
    legacy_wait,
    dropped_promise,
    forced_action,
    late_wait,
    needless_await,
)
