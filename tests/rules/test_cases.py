import pytest

from suitewise import Workspace
from suitewise.files.disk import Disk
from suitewise.fixing import apply_edits, fixed
from suitewise.source import Source
from suitewise.syntax.parsing import parse
from suitewise.syntax.script import Script
from suitewise.syntax.suffixes import is_script
from suitewise_rules import RULES
from tests.support.cases import CASES, places
from tests.support.project import write_files

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@each_case
def test_findings_are_on_the_marked_lines(case, tmp_path):
    write_files(tmp_path, case.files)
    report = Workspace(tmp_path, RULES, select=case.rules).check()
    assert places(report.findings, tmp_path) == case.wanted
    skipped = [entry for file in report.files for entry in file.skipped]
    assert [entry for entry in skipped if "syntax" not in entry.reason] == []


@each_case
def test_files_saved_as_utf_16_with_crlf_get_the_same_findings(case, tmp_path):
    saved = {path: text.replace("\n", "\r\n").encode("utf-16") for path, text in case.files.items()}
    report = Workspace(write_files(tmp_path, saved), RULES, select=case.rules).check()
    assert places(report.findings, tmp_path) == case.wanted


@each_case
def test_a_file_opened_alone_gets_the_same_findings_as_in_any_order(case, tmp_path):
    write_files(tmp_path, case.files)
    together = Workspace(tmp_path, RULES).check()
    assert [entry for entry in together.skipped if "failed" in entry.reason] == []
    backwards = Workspace(tmp_path, RULES)
    for file in reversed(together.files):
        assert Workspace(tmp_path, RULES).check_file(file.path) == file
        assert backwards.check_file(file.path) == file


@each_case
def test_every_fix_parses_and_safe_ones_converge(case, tmp_path):
    write_files(tmp_path, case.files)
    for file in Workspace(tmp_path, RULES).check().files:
        if file.skipped or not is_script(file.path):
            continue
        source = Source(Disk().read(file.path))
        is_beyond_the_grammar = parse(source.data, file.path).root_node.has_error
        for finding in file.findings:
            if finding.fix:
                after = apply_edits(source, finding.fix.edits)
                assert after != source.raw
                if not is_beyond_the_grammar:
                    assert not parse(after, file.path).root_node.has_error, after.decode()
                assert not Script(file.path, Source(after)).errors, after.decode()
        result = fixed(lambda files: Workspace(tmp_path, RULES, files=files), Disk(), file.path)
        write_files(tmp_path, {file.path: result.after})
        left = Workspace(tmp_path, RULES).check_file(file.path).findings
        assert [finding for finding in left if finding.fix and finding.fix.safe] == []


@each_case
def test_no_policy_fails(case, tmp_path):
    write_files(tmp_path, case.files)
    skipped = Workspace(tmp_path, RULES, select=["POL"]).check().skipped
    assert [entry for entry in skipped if "failed" in entry.reason] == []
