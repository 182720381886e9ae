import pytest

from scripts.precision.compare import differences, main
from scripts.precision.linters import Finding, Linted
from scripts.precision.running import CannotMeasure
from tests.support.project import git, init_repository, write_files


def product_that_reports(*findings):
    """Stands in for a revision, and so shows that the installed suitewise is not what runs."""
    keys = ("ruleId", "path", "line", "column", "severity", "message")
    report = {"findings": [dict(zip(keys, one, strict=True)) for one in findings], "skipped": []}
    return {
        **{f"{folder}/empty": "" for folder in ("engine", "rules", "reports", "server")},
        "hooks/suitewise_hooks/__init__.py": "",
        "hooks/suitewise_hooks/__main__.py": f"import json; print(json.dumps({report!r}))",
    }


KEPT = Finding("LOC-001", "a.spec.ts", 1, 1, "warning", "A selector.")
OLD = Finding("WAIT-001", "a.spec.ts", 2, 3, "error", "A sleep.")
NEW = Finding("ASR-004", "b.spec.ts", 4, 5, "error", "No await.")


@pytest.fixture
def repository(tmp_path):
    root = write_files(init_repository(tmp_path / "product"), product_that_reports(KEPT, OLD))
    git(root, "add", ".")
    git(root, "commit", "-m", "First")
    write_files(tmp_path, {"shop/a.spec.ts": ""})
    return write_files(root, product_that_reports(KEPT, NEW))


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_the_work_tree_is_compared_with_head_and_left_alone(repository, tmp_path, capsys):
    before = contents(repository)
    assert main([str(tmp_path / "shop")], repository) == 1
    assert capsys.readouterr().out.splitlines() == [
        "## shop: 2 -> 2 findings",
        "ASR-004: +1 -0",
        "  + b.spec.ts:4:5 error No await.",
        "WAIT-001: +0 -1",
        "  - a.spec.ts:2:3 error A sleep.",
    ]
    assert contents(repository) == before


def test_equal_revisions_exit_0(repository, tmp_path):
    assert main([str(tmp_path / "shop"), "--old", "main", "--new", "HEAD"], repository) == 0


@pytest.mark.parametrize("revision", ["nowhere", "--output=x"])
def test_an_unknown_revision_is_an_error(repository, tmp_path, revision):
    with pytest.raises(CannotMeasure, match=revision):
        main([str(tmp_path / "shop"), f"--old={revision}"], repository)


def test_a_crash_is_not_taken_for_no_findings(repository, tmp_path):
    write_files(repository, {"hooks/suitewise_hooks/__main__.py": "1 / 0"})
    with pytest.raises(CannotMeasure, match="ZeroDivisionError"):
        main([str(tmp_path / "shop")], repository)


def test_rewording_is_no_difference_but_a_repeat_a_severity_and_a_skipped_file_are():
    before = Linted([KEPT, OLD], [])
    changed = [KEPT._replace(message="New words."), KEPT, OLD._replace(severity="info")]
    assert list(differences(before, Linted(changed, ["c.ts: too deep"]), limit=0)) == [
        "LOC-001: +1 -0",
        "WAIT-001: +1 -1",
        "+ skipped c.ts: too deep",
    ]
