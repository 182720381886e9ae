"""Code that is saved nowhere: an untitled buffer, a snippet."""

from suitewise.findings import FileReport

# These judge where a file lies, and such code lies nowhere yet.
_ABOUT_PLACE = {"CI-005"}


def without_place_findings(report: FileReport) -> FileReport:
    kept = (finding for finding in report.findings if finding.rule_id not in _ABOUT_PLACE)
    return report._replace(findings=tuple(kept))
