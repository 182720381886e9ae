"""All that a rule may import. It is internal: see docs/writing-rules.md."""

from suitewise import rewrites, wordlists
from suitewise.config.spelling import quoted
from suitewise.findings import Identity
from suitewise.membership.options import Options
from suitewise.model import records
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
from suitewise.model.assertions import EQUALITY_MATCHERS, Assertion, Claim
from suitewise.model.call_graph import Answer
from suitewise.model.config import ConfigFile
from suitewise.model.declarations import Declaration, Hook
from suitewise.model.file import SuiteFile
from suitewise.model.optional_checks import WayAround
from suitewise.model.primitives import Primitive, primitive_of
from suitewise.model.promises import Drop, is_result_unused
from suitewise.model.reads import Read
from suitewise.model.selectors import Selector
from suitewise.model.setting import Setting
from suitewise.model.steps import Phase, Step
from suitewise.model.tautologies import why_it_always_holds
from suitewise.model.tests import Test
from suitewise.model.time_limits import time_limits
from suitewise.model.titles import own_tags, step_calls, titles_in
from suitewise.patterns import pattern
from suitewise.pipelines.ignored_runs import ignored_runs
from suitewise.pipelines.model import PipelineFile, Tolerance
from suitewise.quality import example, notes
from suitewise.quality.field import QualityField, note_problem, quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.quality.siblings import named_scenario
from suitewise.reasons import reason_problem
from suitewise.resolve.constants import Expression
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

__all__ = [
    "ACTIONS",
    "ASYNC_METHODS",
    "EQUALITY_MATCHERS",
    "ERROR",
    "EVENT_WAITS",
    "INFO",
    "LOCATOR_METHODS",
    "NAVIGATIONS",
    "SELECTOR_ACTIONS",
    "STATE_READS",
    "TITLED",
    "WARNING",
    "Answer",
    "ApiCall",
    "Assertion",
    "Cause",
    "Change",
    "Claim",
    "ConfigFile",
    "Declaration",
    "Directive",
    "Drop",
    "Expression",
    "Fix",
    "Hook",
    "Identity",
    "Kind",
    "Option",
    "Options",
    "Phase",
    "PipelineFile",
    "Primitive",
    "Problem",
    "QualityField",
    "Read",
    "Rule",
    "ScenarioFile",
    "Selector",
    "Setting",
    "Span",
    "Spanned",
    "Step",
    "SuiteFile",
    "Suppressions",
    "Tautology",
    "Test",
    "TextPattern",
    "Tolerance",
    "WayAround",
    "can_be_suppressed",
    "declared_as",
    "evidence",
    "example",
    "flow",
    "ignored_runs",
    "is_result_unused",
    "lines_lacking_a_reason",
    "method_span",
    "named_scenario",
    "nodes",
    "note_problem",
    "notes",
    "own_tags",
    "pattern",
    "policies",
    "primitive_of",
    "quality_fields",
    "quoted",
    "reason_problem",
    "records",
    "registry",
    "removal",
    "rewrites",
    "rule",
    "step_calls",
    "time_limits",
    "titles_in",
    "why_it_always_holds",
    "wordlists",
]
