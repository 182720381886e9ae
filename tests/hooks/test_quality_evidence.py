from datetime import UTC, datetime, timedelta

import pytest

from suitewise_reports.quality.history import churn_band
from tests.support.project import git, init_repository, write_files
from tests.support.quality import quality, scenario, scenarios

STEPS = (
    "ctrl+z",
    {"click": {"name": "Restore item"}},
    {"expect": {"entry": "a-long-file-name.txt"}},
)
SUITE = scenarios(
    {"cart/undo": scenario(*STEPS, modes=["list"]), "cart/redo": scenario(*STEPS, "y")}
)


def evidence(root, *args):
    return quality(root, "evidence", "cart/undo.jsonl", *args)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = init_repository(tmp_path_factory.mktemp("shop"))
    for days, subject, files in [
        (200, "feat: cart", {"src/cart.rs": "a"}),
        (100, "fix(cart): offer to restore", {"src/cart.rs": "Restore item"}),
        (
            80,
            "fixtures for the cart",
            {"src/cart.rs": "Restore item 2", "src/tests.rs": "Restore item"},
        ),
        (10, "Fix \x1b[31m totals", {"src/cart.rs": "Restore item 3", "-dash": ""}),
        (5, "fix: elsewhere", SUITE),
    ]:
        date = (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")
        git(write_files(root, files), "add", "-A")
        git(
            root,
            "commit",
            "--quiet",
            "-m",
            subject,
            env={"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date},
        )
    return root


def test_the_worksheet(repository):
    code, out, _ = evidence(repository, "--paths", "src/cart.rs", "./-dash")
    assert code == 0
    assert "cart/redo.jsonl: 0.75, 3/3 steps shared; subset" in out and "mode list" in out
    assert "2 commits in 90 days (low churn)" in out and "2 fix commits of 4" in out
    (origin,) = (line for line in out.splitlines() if 'origin of "Restore item"' in line)
    assert "fix(cart): offer to restore" in origin and "known regression" in origin
    assert "also in src/tests.rs" in out
    assert "\x1b" not in out and out.endswith("?\n")


def test_without_paths_it_suggests_them(repository):
    out = evidence(repository).out
    assert "test's own file" in out and '"Restore item" is in src/cart.rs' in out


def test_a_string_of_ones_own(repository):
    assert "fixtures for the cart" in evidence(repository, "--string", "item 2").out
    assert "not in any commit" in evidence(repository, "--string=--all").out


@pytest.mark.parametrize("path", ["src/kart.rs", ".."])
def test_a_wrong_path_is_not_low_churn(repository, path):
    assert evidence(repository, "--paths", path).code == 2


def test_shallow_history(repository, tmp_path):
    git(tmp_path, "clone", "--quiet", "--depth=1", repository.as_uri(), ".")
    out = evidence(tmp_path, "--paths", "src").out
    assert "history is shallow" in out and "or earlier" in out


def test_absent_history(tmp_path):
    assert "no git repository" in evidence(write_files(tmp_path, SUITE)).out
    assert "no commit yet" in evidence(init_repository(tmp_path)).out


def test_churn_bands():
    assert [churn_band(count) for count in (9, 10, 29, 30)] == ["low", "medium", "medium", "high"]
