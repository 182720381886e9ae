"""What a check leaves to a person: its blind spots, and questions drawn from its own findings."""

from collections import Counter

from suitewise.findings import Report
from suitewise_reports.output.caveats import NOT_MEASURED, STANDING_QUESTION
from suitewise_reports.output.plain import counted, relative_path

CANNOT_FAIL_RULES = ("ASR-001", "ASR-002", "ASR-101", "ASR-102", "ASR-103", "ASR-107")
_MOST_FROM_FINDINGS = 3
# In order of what is at stake: the rules, what one finding counts as, and the question.
_TOPICS = (
    (
        CANNOT_FAIL_RULES,
        ("check that cannot fail", "checks that cannot fail"),
        "What was meant to be proved there, and has anyone seen it go red?",
    ),
    (
        ("HLT-101",),
        ("focused test", "focused tests"),
        "For how long have the other tests been left out of the run?",
    ),
    (
        ("CI-102",),
        ("test run that cannot fail its pipeline", "test runs that cannot fail their pipeline"),
        "Who learns of it when a test goes red?",
    ),
    (
        ("CI-005",),
        ("place with specs but no Playwright config", "places with specs but no Playwright config"),
        "With which settings do these tests really run?",
    ),
    (
        ("ISO-101",),
        ("credential in the code", "credentials in the code"),
        "Does such an account exist outside a throwaway environment?",
    ),
    (
        ("ASR-004", "WAIT-102"),
        ("promise that nothing awaits", "promises that nothing awaits"),
        "Which tests stay green only because they end before the result is in?",
    ),
    (
        ("WAIT-001", "WAIT-003", "WAIT-005"),
        ("wait that guesses at timing", "waits that guess at timing"),
        "What could the application show to say that it has finished?",
    ),
    (
        ("ISO-001", "ISO-002"),
        ("place where tests lean on each other", "places where tests lean on each other"),
        "Does each test still hold when it runs alone?",
    ),
    (
        ("HLT-102", "HLT-103"),
        ("test switched off with no reason", "tests switched off with no reason"),
        "What covers that behaviour in the meantime?",
    ),
    (
        ("CI-002",),
        ("high retry count", "high retry counts"),
        "Who looks at the tests that go green only on a retry?",
    ),
    (
        ("ISO-003", "ISO-004"),
        ("place that leaves or reuses test data", "places that leave or reuse test data"),
        "What happens when two runs share one environment?",
    ),
    (
        ("LOC-001", "LOC-002"),
        ("locator tied to the markup", "locators tied to the markup"),
        "Who could give these elements a role, a label or a test id?",
    ),
)


def not_measured(report: Report) -> list[str]:
    """What this run could not read, then what no run can tell."""
    whole = {entry.path for entry in report.skipped if not entry.partly}
    partly = {entry.path for entry in report.skipped} - whole
    gaps = []
    if whole:
        gaps.append(f"{counted(len(whole), 'skipped file')}: the findings and score are incomplete")
    if partly:
        gaps.append(f"Parts of {counted(len(partly), 'file')} that could not be analysed in full")
    return [*gaps, *NOT_MEASURED]


def open_questions(report: Report, base_folder: str) -> list[str]:
    """Never empty. The questions hold file names, so a terminal needs them made printable."""
    findings = report.findings
    questions = []
    for rule_ids, nouns, question in _TOPICS:
        paths = Counter(found.path for found in findings if found.rule_id in rule_ids)
        if paths:
            subject = counted(paths.total(), *nouns)
            questions.append(f"{subject}, {_whereabouts(paths, base_folder)}. {question}")
    del questions[_MOST_FROM_FINDINGS:]
    if suppressed := len(report.suppressed):
        subject = counted(suppressed, "finding is", "findings are")
        questions.append(f"{subject} suppressed. Does each reason still hold?")
    return [*questions, STANDING_QUESTION]


def _whereabouts(paths: Counter[str], base_folder: str) -> str:
    path, count = paths.most_common(1)[0]
    name = relative_path(path, base_folder)
    if len(paths) == 1:
        return f"in {name}"
    return f"the first in {name}" if count == 1 else f"{count:,} of them in {name}"
