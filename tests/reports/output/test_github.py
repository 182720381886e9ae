import os

from suitewise.findings import Range, Related, Severity, Skipped
from suitewise_reports.output.github import annotations
from tests.support.reports import BASE, HOSTILE, assert_inert, finding, report


def lines(*findings, **parts):
    return list(annotations(report(*findings, **parts), BASE))


def test_an_annotation():
    assert lines(finding(where=(2, 3, 2, 9), severity=Severity.INFO)) == [
        "::notice title=suitewise (WAIT-001),file=a.spec.ts,line=2,endLine=2,col=3,endColumn=9"
        "::a.spec.ts:2:3: WAIT-001 A message."
    ]


def test_an_annotation_of_several_lines_has_no_columns():
    assert ",line=2,endLine=4::" in lines(finding(where=(2, 3, 4, 1)))[0]


def test_a_cause_is_a_second_line_of_the_message():
    cause = Related(os.path.join(BASE, "time.ts"), Range(3, 5, 3, 9), "It sleeps.")
    assert lines(finding(related=(cause,)))[0].endswith("A message.%0Atime.ts:3:5: It sleeps.")


def test_properties_and_data_are_escaped():
    (line,) = lines(finding(path="a,line=9::50%\n.ts", message="100%0A\r\n"))
    assert "file=a%2Cline=9%3A%3A50%25%0A.ts,line=1," in line
    assert line.endswith("100%250A%0D%0A")


def test_a_users_text_cannot_start_another_command():
    (line,) = lines(finding(path=HOSTILE, message=HOSTILE))
    assert_inert(line.removeprefix("::"))


def test_a_skipped_file_is_a_warning():
    assert lines(skipped=[Skipped(os.path.join(BASE, "big.ts"), "larger than 2 MB")]) == [
        "::warning title=suitewise (skipped),file=big.ts::big.ts: larger than 2 MB"
    ]


def test_a_first_notice_counts_what_github_will_not_show():
    ten = [finding(severity=level) for level in Severity for _ in range(10)]
    assert len(lines(*ten)) == 30
    skipped = [Skipped(os.path.join(BASE, "big.ts"), "larger than 2 MB")]
    notice, *rest = lines(*ten, *[finding(severity=Severity.ERROR)] * 3, skipped=skipped)
    assert notice.startswith("::notice title=suitewise (more in the log)::")
    assert "3 of 13 errors, 1 of 11 warnings and 1 of 10 notices." in notice
    assert len(rest) == 34
