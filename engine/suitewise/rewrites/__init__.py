"""The edits that several rules' fixes share. Each gives nothing where it could do harm."""

from suitewise.rewrites.awaits import await_advice, await_fix, awaiting, can_await, without_await
from suitewise.rewrites.locators import (
    STATE_MATCHERS,
    asserting,
    polling,
    restated,
    retrying,
    through_locator,
)
from suitewise.rewrites.statements import removal, whole_statement, without_only
from suitewise.rewrites.text import arguments_text, is_optional, receiver_text, text_of
from suitewise.rewrites.waits import asking_again, waiting_for_state

__all__ = [
    "STATE_MATCHERS",
    "arguments_text",
    "asking_again",
    "asserting",
    "await_advice",
    "await_fix",
    "awaiting",
    "can_await",
    "is_optional",
    "polling",
    "receiver_text",
    "removal",
    "restated",
    "retrying",
    "text_of",
    "through_locator",
    "waiting_for_state",
    "whole_statement",
    "without_await",
    "without_only",
]
