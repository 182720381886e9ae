"""Reading on several cores gives what reading on one does."""

import json
import multiprocessing
import os

from suitewise.findings import Skipped
from suitewise.parallel import read_files
from suitewise.workers import run_pool
from tests.support.project import run_cli, write_files
from tests.support.quality import IMPORT


def test_answers_keep_their_order_and_a_dead_worker_is_reported():
    parent = os.getpid()

    def read(path):
        if path == "7" and os.getpid() != parent:
            os._exit(3)
        return int(path), os.getpid()

    answers = read_files(read, [str(n) for n in range(40)], 2)
    was_forked = answers[0][1] != parent
    lost = answers.pop(7)
    assert isinstance(lost, Skipped) == was_forked
    assert [number for number, _ in answers] == [n for n in range(40) if n != 7]


def test_the_scan_is_the_same_on_any_number_of_cores(tmp_path):
    for n in range(15):
        test = f"import time, m{n}\ndef test_f():\n    time.sleep(1)\n    assert m{n}.f()\n"
        write_files(tmp_path, {f"m{n}.py": "def f():\n    return 1\n", f"test_m{n}.py": test})
    one, two = (json.loads(run_cli("scan", "--json", "-j", n, cwd=tmp_path).stdout) for n in "12")
    assert one["stats"]["sleep_in_tests"] == 15
    assert {**one, "analyzed_at": ""} == {**two, "analyzed_at": ""}


def test_passwords_stay_hidden_when_tests_are_read_by_workers(tmp_path):
    for n in range(30):
        steps = f"await page.goto('/'); await page.getByLabel('Password').fill('hunter2-{n}x');"
        test = f"test('t', async ({{ page }}) => {{ {steps} await page.reload(); }});\n"
        write_files(tmp_path, {f"s{n}.spec.ts": IMPORT + test})
    out = run_cli("quality", "similar", "s0.spec.ts:2", cwd=tmp_path).stdout
    assert "one value differs" in out and "hunter2" not in out


def test_a_suite_among_thousands_of_other_files_is_shared_out():
    """The suite is the first hundred. Its first file is not done until its last one is."""
    last_is_read, answers = multiprocessing.get_context("fork").Event(), {}

    def read(index):
        if index == 99:
            last_is_read.set()
        return index > 0 or last_is_read.wait(30)

    run_pool(read, range(5000), 2, answers.__setitem__)
    assert answers == dict.fromkeys(range(5000), True)
