"""`quality score`, `compare` and `write`."""

import os

import pytest

from tests.support.project import run_cli, write_files
from tests.support.quality import FOLDER, compact, quality, scenario, scenarios, value

PATH = f"{FOLDER}/cart/undo.jsonl"


def test_score_prints_the_score_alone(tmp_path):
    done = run_cli("quality", "score", 4, 4, 4, 3, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "52\n", "")


@pytest.mark.parametrize(
    "line",
    [
        "",
        "score 4 4 4",
        "score 0 4 4 4",
        "score 4 4 4 6",
        "score 4.0 4 4 4",
        "score -1 4 4 4",
        "compare 4,4,4 4,4,4,4",
        "compare 4,4,4,4 4,x,4,4",
        "similar --top 0",
        "similar",
        "report",
        "report --sort note",
        "evidence a.jsonl",
    ],
)
def test_bad_input_is_one_line_and_exit_two(tmp_path, line):
    code, out, err = quality(tmp_path, *line.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1)


@pytest.mark.parametrize(
    ("first", "second", "unsettled"),
    [
        ("4,4,4,3", "4,4,4,3", []),
        ("4,4,4,3", "3,4,4,3", []),
        ("4,3,4,3", "3,3,3,3", []),  # 34 and 25
        ("3,3,3,3", "4,3,4,3", []),
        ("4,2,4,3", "5,2,5,4", []),
        ("5,1,4,3", "3,1,4,3", ["impact"]),
        ("4,4,4,3", "4,3,4,3", ["score"]),
        ("4,5,4,3", "4,2,4,3", ["coverage", "score"]),
        ("4,3,4,3", "5,3,5,3", []),  # 34 and 44: ten apart is not more than ten
        ("1,4,1,1", "2,4,1,2", ["score"]),  # 0 and 12
    ],
)
def test_compare(tmp_path, first, second, unsettled):
    code, out, _ = quality(tmp_path, "compare", first, second)
    assert [line.split()[0] for line in out.splitlines() if line.endswith("settle")] == unsettled
    assert code == bool(unsettled) and out.endswith("?\n")


def test_write_keeps_the_mode_and_follows_a_link(tmp_path):
    write_files(tmp_path, {PATH: scenario("a")})
    (tmp_path / PATH).chmod(0o750)
    (tmp_path / "link.jsonl").symlink_to(PATH)
    done = quality(
        tmp_path, "write", "link.jsonl", 4, 4, 4, 3, "Rückgängig", "--override", "loses data"
    )
    assert done == (0, "link.jsonl\t52\n", "")
    assert (tmp_path / PATH).read_text("utf-8") == scenario(
        "a", quality=value(note="Rückgängig; override: loses data")
    )
    assert (tmp_path / "link.jsonl").is_symlink() and (
        tmp_path / PATH
    ).stat().st_mode & 0o777 == 0o750


def test_a_scenario_can_be_named_as_the_report_names_it(tmp_path):
    write_files(tmp_path, scenarios({"cart/undo": scenario()}))
    assert quality(tmp_path, "write", "cart/undo.jsonl", 4, 4, 4, 3, "n").code == 0
    assert compact(value(note="n")) in (tmp_path / PATH).read_text()


@pytest.mark.parametrize(
    ("path", "content", "note", "words"),
    [
        (PATH, scenario(), "a\u2028b", "U+2028"),
        (PATH, scenario(), " ", "blank"),
        (PATH, "[]\n", "n", "JSON object"),
        (PATH, '{"a":1\n', "n", "not valid JSON"),
        (PATH, '{"quality":1,"quality":2}', "n", "more than once"),
        ("rows.jsonl", '{"id":1}\n', "n", "not a scenario"),
        ("notes.txt", "{}", "n", "name a scenario"),
    ],
)
def test_a_refused_write_leaves_the_file(tmp_path, path, content, note, words):
    write_files(tmp_path, {path: content})
    code, _, err = quality(tmp_path, "write", path, 4, 4, 4, 3, note)
    assert (code, (tmp_path / path).read_text()) == (2, content)
    assert words in err and len(err.splitlines()) == 1


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_files(tmp_path, {PATH: scenario("a")})
    monkeypatch.setattr(os, "fsync", full)
    code, _, err = quality(tmp_path, "write", PATH, 4, 4, 4, 3, "n")
    assert code == 2 and "no space" in err
    assert [file.read_text() for file in (tmp_path / PATH).parent.iterdir()] == [scenario("a")]
