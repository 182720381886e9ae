"""The edits that several rules' fixes share. Each gives nothing where it could do harm."""

from suitewise.rewrites.awaits import await_advice, await_fix, awaiting, can_await, without_await
from suitewise.rewrites.listeners import listening_first, waiting_first
from suitewise.rewrites.locators import (
    STATE_MATCHERS,
    asserting,
    restated,
    through_locator,
)
from suitewise.rewrites.retries import retrying
from suitewise.rewrites.selectors import as_css, by_test_id
from suitewise.rewrites.sleeps import without_sleep
from suitewise.rewrites.statements import removal, whole_statement, without_only
from suitewise.rewrites.text import arguments_text, is_optional, receiver_text, text_of
from suitewise.rewrites.waits import asking_again, waiting_for_state

__all__ = [
    "STATE_MATCHERS",
    "arguments_text",
    "as_css",
    "asking_again",
    "asserting",
    "await_advice",
    "await_fix",
    "awaiting",
    "by_test_id",
    "can_await",
    "is_optional",
    "listening_first",
    "receiver_text",
    "removal",
    "restated",
    "retrying",
    "text_of",
    "through_locator",
    "waiting_first",
    "waiting_for_state",
    "whole_statement",
    "without_await",
    "without_only",
    "without_sleep",
]
