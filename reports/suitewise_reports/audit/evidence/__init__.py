"""What the audit reads: tests, what they do, runner configs and pipelines."""

from suitewise_reports.audit.evidence.cases import Case, Line
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Kind
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.suite import Suite

__all__ = ["ASSERTIONS", "Case", "Kind", "Line", "Place", "Suite"]
