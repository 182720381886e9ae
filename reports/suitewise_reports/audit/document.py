"""The audit as JSON. Every other format is made from this."""

import os
from collections.abc import Sequence
from datetime import datetime

from suitewise import __version__
from suitewise.files.roots import repository_root
from suitewise_reports.audit.assessment import Assessment, assess, plan
from suitewise_reports.audit.categories import CATEGORIES
from suitewise_reports.audit.categories.visual import screens
from suitewise_reports.audit.closing import closing_paragraph
from suitewise_reports.audit.dead_tests import DeadTest, ages, dead_tests
from suitewise_reports.audit.entries import Entries
from suitewise_reports.audit.evidence import Suite
from suitewise_reports.audit.rubric import STRONG
from suitewise_reports.output.blocks import Json
from suitewise_reports.output.json_report import SCHEMA_VERSION
from suitewise_reports.output.plain import counted, well_formed


def audit_document(suite: Suite, base_folder: str, now: datetime) -> Json:
    """The suite must have a test. Paths are given from `base_folder`."""
    entries = Entries(suite, base_folder)
    folder = suite.inventory.folder
    # Settings are those of the folder that holds a path.
    overrides = suite.workspace.settings(os.path.join(folder, "suite")).audit_overrides
    assessments = assess(suite, CATEGORIES, overrides)
    planned = plan(assessments)
    dead = dead_tests(suite)
    history, days = ages(folder, [test.cause for test in dead], now)
    idle = len(suite.cases) - len(suite.running)
    questions = [f"What would break unnoticed, with {counted(idle, 'test')} not run?"] * bool(idle)
    return {
        "schemaVersion": SCHEMA_VERSION,
        "suite": well_formed(_name(suite)),
        "date": now.date().isoformat(),
        "auditor": f"suitewise {__version__}",
        "runner": suite.runner,
        "tests": len(suite.cases),
        "filesReviewed": _files_reviewed(suite, entries),
        "summary": {
            **_tally(assessments),
            "skippedTests": sum(test.state == "skipped" for test in dead),
            "topPriority": planned[0].action.title if planned else None,
        },
        "categories": [entries.category(each) for each in assessments],
        "screens": [
            {"address": entries.text(address), "baseline": entries.text(name)}
            | {"title": entries.text(at.note), **entries.place(at)}
            for address, name, at in screens(suite)
        ],
        "history": history,
        "deadTests": [_dead_test(entries, test, days.get(test.cause)) for test in dead],
        "actionPlan": [
            {
                "title": step.action.title,
                "how": entries.advice(step.readings),
                "categories": step.categories,
                "impact": step.impact,
                "places": step.places or 1,
                "effort": "SML"[step.effort - 1],
            }
            for step in planned
        ],
        "closing": closing_paragraph(suite, assessments, planned),
        **entries.caveats(assessments, questions),
    }


def _name(suite: Suite) -> str:
    """Its folder, from that of its repository or package."""
    inventory = suite.inventory
    top = repository_root(inventory.files, inventory.folder) or inventory.home
    return os.path.relpath(inventory.folder, os.path.dirname(top)).replace(os.sep, "/")


def _files_reviewed(suite: Suite, entries: Entries) -> Json:
    scenarios = suite.test_paths | {file.path for file in suite.features}
    pages = {file.path for file in suite.page_objects}
    return {
        "scenarioFiles": len(scenarios),
        "pageObjects": len(pages),
        "helpers": len(suite.scripts.keys() - scenarios - pages),
        "configs": [entries.path(file.path) for file in suite.runners.files],
        "pipelines": [entries.path(file.path) for file in suite.delivery.running],
    }


def _tally(assessments: Sequence[Assessment]) -> Json:
    scores = [each.score for each in assessments if each.score is not None]
    return {
        # In whole numbers, so that a half always rounds up.
        "overallScore": (20 * sum(scores) + len(scores)) // (2 * len(scores)) / 10,
        "scored": len(scores),
        "notApplicable": len(assessments) - len(scores),
        "provisional": sum(each.is_provisional for each in assessments),
        "overridden": sum(each.override is not None for each in assessments),
        "strong": sum(score >= STRONG for score in scores),
        "adequate": scores.count(STRONG - 1),
        "criticalGaps": sum(score < STRONG - 1 for score in scores),
    }


def _dead_test(entries: Entries, test: DeadTest, days: int | None) -> Json:
    return {
        "title": entries.text(test.place.note),
        **entries.place(test.place),
        "state": test.state,
        "reason": entries.text(test.reason) or None,
        "ticket": entries.text(test.ticket) or None,
        "daysSkipped": days,
    }
