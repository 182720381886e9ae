import json

import pytest

from tests.support.project import git, init_repository, write_files
from tests.support.quality import FOLDER, quality, scenario, scenarios, value

SUITE = scenarios(
    {
        "cart/low": scenario("a", quality=value((5, 2, 4, 3), "low")),
        "cart/new": scenario("a"),
        "pay/broken": "{",
        "pay/high": scenario("a", quality=value(note="high")),
        "pay/wrong": scenario("a", quality=value(score=1)),
    }
)


def commit(root, files=None):
    write_files(root, scenarios(files or {}))
    git(root, "add", "-A")
    git(root, "commit", "--quiet", "-m", "change")
    return git(root, "rev-parse", "HEAD").stdout


def changed(root):
    tests = json.loads(quality(root, "report", "--json").out)["tests"]
    return {
        test["scenario"]: test["stepsChangedSince"]["commit"]
        for test in tests
        if test["stepsChangedSince"]
    }


def test_rows(tmp_path):
    done = quality(write_files(tmp_path, SUITE), "report")
    lines = done.out.splitlines()
    assert lines[:3] == [
        "score\timpact\tcoverage\tcriticality\tdiagnostic\tscenario\tnote",
        "20\t5\t2\t4\t3\tcart/low.jsonl\tlow",
        "-\t-\t-\t-\t-\tcart/new.jsonl\t(unscored)",
    ]
    assert lines[5].startswith("!\t!\t!\t!\t!\tpay/wrong.jsonl\t(malformed quality: The score is 1")
    assert done.column("score") == ["20", "-", "!", "52", "!"]
    assert "no git history" in done.err and done.err.endswith("?\n")


def test_sorting(tmp_path):
    write_files(tmp_path, SUITE)
    assert quality(tmp_path, "report", "--sort", "score").column("score") == [
        "52",
        "20",
        "-",
        "!",
        "!",
    ]
    assert quality(tmp_path, "report", "--sort", "impact").column("score")[:2] == ["20", "52"]


@pytest.mark.parametrize(
    ("run_from", "folders"),
    [
        (".", ["cart"]),
        (".", ["cart/"]),
        (".", [f"{FOLDER}/cart", "cart"]),
        (f"{FOLDER}/pay", ["cart"]),
        (f"{FOLDER}/cart", []),
    ],
)
def test_folders(tmp_path, run_from, folders):
    write_files(tmp_path, {**SUITE, "cart/index.js": ""})
    assert quality(tmp_path / run_from, "report", *folders).column("scenario") == [
        "cart/low.jsonl",
        "cart/new.jsonl",
    ]


def test_an_unknown_folder(tmp_path):
    code, _, err = quality(write_files(tmp_path, SUITE), "report", "cart", "kart")
    assert code == 2 and "kart" in err


@pytest.mark.parametrize(
    ("note", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "' @SUM(A1)"),
        ("-group", "'-group"),
        ("+1", "'+1"),
        ('"=1"', '\'"=1"'),
        ("a\t=b", "a =b"),
        ("\x1b[2J", r"\x1b[2J"),
    ],
)
def test_a_note_stays_one_cell_of_text(tmp_path, note, cell):
    write_files(tmp_path, scenarios({"=a/b\tc": scenario(quality=value(note=note))}))
    (row,) = quality(tmp_path, "report").rows
    assert (row["scenario"], row["note"]) == ("'=a/b c.jsonl", cell)
    assert json.loads(quality(tmp_path, "report", "--json").out)["tests"][0]["note"] == note


def test_json(tmp_path):
    write_files(tmp_path, {**SUITE, f"{FOLDER}/pay/huge.jsonl": " " * 3_000_000})
    document = json.loads(quality(tmp_path, "report", "--json").out)
    assert [(test["state"], test["score"]) for test in document["tests"][:3]] == [
        ("scored", 20),
        ("unscored", None),
        ("malformed", None),
    ]
    assert document["skipped"] == [
        {"path": f"{FOLDER}/pay/huge.jsonl", "reason": "larger than 2 MB"}
    ]
    assert document["notMeasured"] and document["openQuestions"]


def test_a_terminal_gets_a_table(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    done = quality(write_files(tmp_path, SUITE), "report", terminal=True)
    assert "cart/low.jsonl" in done.out and "\t" not in done.out and done.out.endswith("?\n")


def test_steps_that_changed_since_scoring(tmp_path):
    root, scored = init_repository(tmp_path), value()
    names = ("edited", "moved", "rescored", "reworded", "unsaved")
    commit(root, {f"a/{name}": scenario(name) for name in names})
    scoring = commit(
        root, {f"a/{name}": scenario(name, name * 9, quality=scored) for name in names}
    )
    commit(
        root, {f"a/{name}": scenario(name, name * 9, "new", quality=scored) for name in names[:3]}
    )
    (root / FOLDER / "b").mkdir()
    git(root, "mv", f"{FOLDER}/a/moved.jsonl", f"{FOLDER}/b/moved.jsonl")
    reworded = scenario(
        {"key": "reworded", "message": "m"}, "reworded" * 9, cost={"a": 2}, quality=scored
    )
    commit(
        root,
        {
            "a/reworded": reworded,
            "a/edited": scenario("edited", "new", cost={"a": 2}, quality=scored),
        },
    )
    write_files(
        root,
        scenarios(
            {
                "a/unsaved": scenario("other", quality=scored),
                "a/rescored": scenario("x", quality=value(note="again")),
            }
        ),
    )

    found = changed(root)
    assert list(found) == ["a/edited.jsonl", "a/unsaved.jsonl", "b/moved.jsonl"]
    assert all(scoring.startswith(commit) for commit in found.values())
    assert "a/edited.jsonl: steps changed since it was scored" in quality(root, "report").err


def test_steps_that_changed_on_another_branch_than_the_score(tmp_path):
    root = init_repository(tmp_path)
    commit(root, {"a/b": scenario(*"abcdefgh")})
    git(root, "switch", "--quiet", "-c", "scores")
    commit(root, {"a/b": scenario(*"abcdefgh", quality=value())})
    git(root, "switch", "--quiet", "main")
    commit(root, {"a/b": scenario(*"abcdefgX")})
    git(root, "merge", "--quiet", "--no-edit", "scores")
    assert list(changed(root)) == ["a/b.jsonl"]
