import subprocess
import sys

import pytest

from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.quality.scenario import read_scenario
from tests.support.project import write_files
from tests.support.quality import scenario

BIG = b'{"id":1}\n' * 300_000


def read(root, name, content, run_from="."):
    write_files(root, {name: content})
    return read_scenario(str(root / name), str((root / run_from).resolve()), Disk())


@pytest.mark.parametrize(
    ("name", "content", "is_scenario"),
    [
        ("a.jsonl", '{"scenario":"a"}', True),
        ("a.jsonl", '\n \r\n{"scenario":"a"}', True),
        ("a.jsonl", '{"scenario":"a"}'.encode("utf-16"), True),
        ("a.jsonl", '{"scenario":"a", broken', True),
        ("scenarios/x/y/a.jsonl", "anything", True),
        ("a.jsonl", '{"row":{"scenario":"a"}}', False),
        ("a.jsonl", '{"kind":"scenario"}', False),
        ("a.jsonl", '{"id":1}\n{"scenario":"a"}', False),
        ("a.jsonl", "", False),
        ("a.jsonl", b"\xff\x00\xc3(" + b"\xfe" * 99, False),
        pytest.param("a.jsonl", BIG, False, id="large"),
    ],
)
def test_which_files_are_scenarios(tmp_path, name, content, is_scenario):
    assert (read(tmp_path, name, content) is not None) == is_scenario


def test_a_large_file_among_scenarios_is_not_passed_over(tmp_path):
    with pytest.raises(Unreadable, match="2 MB"):
        read(tmp_path, "scenarios/a.jsonl", BIG)


def test_a_run_from_inside_the_folder_finds_it(tmp_path):
    assert read(tmp_path, "scenarios/cart/a.jsonl", "[]", run_from="scenarios/cart")


def test_a_project_kept_under_that_name_is_no_corpus(tmp_path):
    write_files(tmp_path, {"scenarios/shop/.git/HEAD": ""})
    assert not read(tmp_path, "scenarios/shop/a.jsonl", "[]", run_from="scenarios/shop")
    assert not read(tmp_path, "scenarios/cafe/data/a.jsonl", "[]", run_from="scenarios/cafe")


def test_pydantic_waits_for_a_field(tmp_path):
    write_files(tmp_path, {"a.jsonl": scenario("a", quality=None)})
    program = (
        "import sys; from suitewise.workspace import Workspace; from suitewise_rules import RULES;"
        "print(Workspace('.', RULES).check_file('a.jsonl').checked, 'pydantic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).split() == [
        b"True",
        b"False",
    ]
