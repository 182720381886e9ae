"""The registry of rules: one file each, under its dimension. `RULES` is the public API."""

from suitewise.api import Rule, policies, registry
from suitewise_rules.assertions.always_truthy import always_truthy
from suitewise_rules.assertions.collapsed_comparison import collapsed_comparison
from suitewise_rules.assertions.conditional_assertions import conditional_assertions
from suitewise_rules.assertions.discarded_state import discarded_state
from suitewise_rules.assertions.early_absence import early_absence
from suitewise_rules.assertions.early_recording_check import early_recording_check
from suitewise_rules.assertions.missing_matcher import missing_matcher
from suitewise_rules.assertions.no_assertion import no_assertion
from suitewise_rules.assertions.one_shot_value import one_shot_value
from suitewise_rules.assertions.swallowed_assertion import swallowed_assertion
from suitewise_rules.assertions.tautology import tautology
from suitewise_rules.assertions.unawaited_assertion import unawaited_assertion
from suitewise_rules.assertions.unchecked_action import unchecked_action
from suitewise_rules.ci.ignored_failure import ignored_failure
from suitewise_rules.ci.many_retries import many_retries
from suitewise_rules.ci.missing_config import missing_config
from suitewise_rules.ci.no_evidence import no_evidence
from suitewise_rules.ci.no_parallelism import no_parallelism
from suitewise_rules.ci.only_allowed import only_allowed
from suitewise_rules.ci.unpinned_image import unpinned_image
from suitewise_rules.health.broken_declaration import broken_declaration
from suitewise_rules.health.commented_test import commented_test
from suitewise_rules.health.duplicate_title import duplicate_title
from suitewise_rules.health.focused import focused
from suitewise_rules.health.paused import paused
from suitewise_rules.health.unexplained_skip import unexplained_skip
from suitewise_rules.health.unpassed_variable import unpassed_variable
from suitewise_rules.isolation.fixed_identity import fixed_identity
from suitewise_rules.isolation.literal_secret import literal_secret
from suitewise_rules.isolation.no_teardown import no_teardown
from suitewise_rules.isolation.serial_mode import serial_mode
from suitewise_rules.isolation.shared_state import shared_state
from suitewise_rules.locators.discarded_locator import discarded_locator
from suitewise_rules.locators.element_handle import element_handle
from suitewise_rules.locators.long_text import long_text
from suitewise_rules.locators.positional import positional
from suitewise_rules.locators.selector_action import selector_action
from suitewise_rules.locators.structural_selector import structural_selector
from suitewise_rules.quality.broken_note import broken_note
from suitewise_rules.quality.malformed_field import malformed_field
from suitewise_rules.quality.unbacked_duplicate import unbacked_duplicate
from suitewise_rules.quality.verdict_note import verdict_note
from suitewise_rules.quality.wrong_score import wrong_score
from suitewise_rules.runs.flaky_line import flaky_line
from suitewise_rules.runs.hollow import hollow
from suitewise_rules.runs.needless_sleep import needless_sleep
from suitewise_rules.runs.race import race
from suitewise_rules.suppressions.missing_reason import missing_reason
from suitewise_rules.suppressions.unknown_rule import unknown_rule
from suitewise_rules.suppressions.unused_directive import unused_directive
from suitewise_rules.waits.async_predicate import async_predicate
from suitewise_rules.waits.awaited_spinner import awaited_spinner
from suitewise_rules.waits.cut_off_submission import cut_off_submission
from suitewise_rules.waits.dropped_promise import dropped_promise
from suitewise_rules.waits.fixed_sleep import fixed_sleep
from suitewise_rules.waits.forced_action import forced_action
from suitewise_rules.waits.ignored_timeout import ignored_timeout
from suitewise_rules.waits.late_wait import late_wait
from suitewise_rules.waits.legacy_wait import legacy_wait
from suitewise_rules.waits.misplaced_options import misplaced_options
from suitewise_rules.waits.needless_await import needless_await
from suitewise_rules.waits.network_idle import network_idle
from suitewise_rules.waits.one_shot_state import one_shot_state
from suitewise_rules.waits.redundant_load_state import redundant_load_state
from suitewise_rules.waits.retry_loop import retry_loop
from suitewise_rules.waits.short_time_limit import short_time_limit

__all__ = ["RULES"]

RULES: tuple[Rule, ...] = registry(
    {
        "wait-discipline": (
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
            ignored_timeout,
            misplaced_options,
            async_predicate,
            cut_off_submission,
            awaited_spinner,
            short_time_limit,
        ),
        "locator-quality": (
            structural_selector,
            positional,
            long_text,
            element_handle,
            selector_action,
            discarded_locator,
        ),
        "test-isolation": (shared_state, serial_mode, no_teardown, fixed_identity, literal_secret),
        "assertion-strength": (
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
            early_absence,
            unchecked_action,
            early_recording_check,
        ),
        "ci-hygiene": (
            no_evidence,
            many_retries,
            no_parallelism,
            unpinned_image,
            missing_config,
            only_allowed,
            ignored_failure,
        ),
        "suite-health": (
            focused,
            unexplained_skip,
            commented_test,
            paused,
            duplicate_title,
            broken_declaration,
            unpassed_variable,
        ),
        "policy": policies(
            "suitewise_rules.policy",
            {
                "POL-101": "missing_tag",
                "POL-102": "unknown_tag",
                "POL-103": "bad_title",
                "POL-104": "template_title",
                "POL-105": "long_time_limit",
                "POL-106": "unnamed_time_limit",
                "POL-107": "action_time_limit",
                "POL-108": "endless_to_pass",
                "POL-109": "slowed_test",
                "POL-110": "repeated_slow",
                "POL-111": "conditional_in_test",
                "POL-112": "returning_test",
                "POL-113": "no_last_assertion",
                "POL-114": "many_assertions",
                "POL-115": "deep_describe",
                "POL-116": "deep_step",
                "POL-117": "outside_describe",
                "POL-118": "hook_order",
                "POL-119": "late_hook",
                "POL-120": "duplicate_hook",
                "POL-121": "setup_outside_hook",
                "POL-122": "standalone_assertion",
                "POL-123": "export_from_spec",
                "POL-124": "hard_assertion",
                "POL-125": "any_error",
                "POL-126": "negated_matcher",
                "POL-127": "loose_matcher",
                "POL-128": "compared_length",
                "POL-129": "capital_title",
            },
        ),
        "run-evidence": (race, hollow, needless_sleep, flaky_line),
        "suppressions": (missing_reason, unknown_rule, unused_directive),
        "quality": (malformed_field, wrong_score, broken_note, verdict_note, unbacked_duplicate),
    }
)
