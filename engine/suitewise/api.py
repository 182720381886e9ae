"""All that a rule may import. It is internal: see docs/writing-rules.md."""

from suitewise import rewrites, wordlists
from suitewise.config.spelling import quoted
from suitewise.findings import Identity
from suitewise.membership.options import ON_RETRY, Options
from suitewise.model import idle_waits, late_listeners, page_loads, pauses, records
from suitewise.model.any_value import Tautology
from suitewise.model.api_calls import (
    ACTIONS,
    ASYNC_METHODS,
    EVENT_WAITS,
    LOCATOR_METHODS,
    NAVIGATIONS,
    SELECTOR_ACTIONS,
    STATE_READS,
    ApiCall,
    Kind,
    method_span,
)
from suitewise.model.asserted_reads import asserted_read
from suitewise.model.assertions import EQUALITY_MATCHERS, Assertion
from suitewise.model.browser import names_left_in_node
from suitewise.model.call_graph import Answer
from suitewise.model.config import ConfigFile
from suitewise.model.declarations import Declaration, Hook
from suitewise.model.duplicate_titles import duplicate_titles
from suitewise.model.durations import longest
from suitewise.model.file import SuiteFile
from suitewise.model.fixtures import fixtures_without_use
from suitewise.model.hurried_steps import hurried_steps
from suitewise.model.last_action import unchecked_last_action
from suitewise.model.optional_checks import WayAround, optional_checks
from suitewise.model.passing_states import waits_for_a_spinner
from suitewise.model.primitives import Primitive, primitive_of
from suitewise.model.promises import Drop, async_iterations, is_result_unused
from suitewise.model.reads import Read
from suitewise.model.recordings import early_checks_of_recordings
from suitewise.model.retry_loops import retry_loops
from suitewise.model.selectors import Selector
from suitewise.model.shared_state import shared_variables
from suitewise.model.skips import skips_in
from suitewise.model.steps import Step
from suitewise.model.swallowed import is_global_set_up, swallowed_assertions
from suitewise.model.tautologies import why_it_always_holds
from suitewise.model.tests import Test
from suitewise.model.time_limits import time_limits
from suitewise.model.titles import step_calls, titles_in
from suitewise.patterns import pattern
from suitewise.pipelines.flags import MORE_WORKERS
from suitewise.pipelines.ignored_runs import ignored_runs
from suitewise.pipelines.model import PipelineFile, Tolerance
from suitewise.quality import example, notes
from suitewise.quality.field import QualityField, note_problem, quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.quality.siblings import named_scenario
from suitewise.reasons import reason_problem
from suitewise.resolve.constants import Expression
from suitewise.resolve.playwright import HOOKS
from suitewise.rule import (
    ERROR,
    INFO,
    TITLED,
    WARNING,
    Cause,
    Change,
    Fix,
    Option,
    Problem,
    Rule,
    TextPattern,
    policies,
    registry,
    rule,
)
from suitewise.runs import evidence
from suitewise.source import Span, Spanned
from suitewise.suppressions import removal
from suitewise.suppressions.applying import Suppressions, can_be_suppressed
from suitewise.suppressions.directives import Directive, lines_lacking_a_reason
from suitewise.syntax import flow, nodes
from suitewise.syntax.scopes import declared_as
