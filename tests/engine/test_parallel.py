import os
import signal
import subprocess
import sys
import time
from itertools import pairwise

import psutil
import pytest

from suitewise import Workspace, parallel
from suitewise.errors import ConfigError
from suitewise.findings import FileReport
from suitewise.parallel import check_files
from suitewise_rules import RULES
from tests.support.project import write_files

PATHS = [f"/p/{number:03}.ts" for number in range(100)]


class Fake:
    """Reports the id of the process as the number of tests."""

    def __init__(self, effect=lambda path: None):
        self.effect = effect

    def __call__(self, path):
        self.effect(path)
        return FileReport(path, checked=True, tests=os.getpid())


@pytest.fixture(autouse=True)
def forking_despite_the_test_runners_threads(monkeypatch):
    monkeypatch.setattr(parallel, "_can_fork", lambda: True)


@pytest.mark.parametrize("jobs", [2, 5])
def test_the_core_count_changes_nothing(tmp_path, jobs):
    image = "FROM mcr.microsoft.com/playwright\n"
    write_files(tmp_path, {f"{number}/Dockerfile": image * (number % 4) for number in range(80)})
    calls = []
    report = Workspace(tmp_path, RULES).check(jobs=jobs, progress=lambda *call: calls.append(call))
    assert report == Workspace(tmp_path, RULES).check() and len(report.findings) == 120
    assert calls == [(done, 80) for done in range(1, 81)]


def test_few_files_stay_in_this_process():
    assert {report.tests for report in check_files(Fake(), PATHS[:10], 8)} == {os.getpid()}


def test_neighbours_share_a_worker():
    owners = [report.tests for report in check_files(Fake(lambda _: time.sleep(0.005)), PATHS, 2)]
    assert len(set(owners)) == 2 and os.getpid() not in owners
    assert sum(one != other for one, other in pairwise(owners)) < 20


def test_a_death_costs_only_the_file_that_was_being_checked():
    def die(path):
        if path in (PATHS[3], PATHS[-1]):
            os.kill(os.getpid(), signal.SIGKILL)

    reports = check_files(Fake(die), PATHS, 2)
    assert [report.path for report in reports] == PATHS
    assert [report.path for report in reports if not report.checked] == [PATHS[3], PATHS[-1]]
    assert reports[3].skipped[0].reason == "the process that was checking it died"


def test_a_config_error_reaches_the_caller_and_no_worker_stays():
    def fail(path):
        if path == PATHS[60]:
            raise ConfigError("/p/suitewise.config.json", "bad", 7)

    before = psutil.Process().children()
    with pytest.raises(ConfigError) as raised:
        check_files(Fake(fail), PATHS, 2)
    assert raised.value.line == 7
    assert set(psutil.Process().children()) <= set(before)


def test_without_new_processes_the_work_is_done_here(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert [report.tests for report in check_files(Fake(), PATHS, 2)] == [os.getpid()] * 100


STUCK = """
import os, sys, time
from suitewise.parallel import check_files
class Stuck:
    def __call__(self, path):
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(600)
try:
    check_files(Stuck(), list(map(str, range(100))), 2)
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_ctrl_c_ends_every_process_without_a_traceback():
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + STUCK
    with subprocess.Popen([sys.executable, "-c", script], **options) as process:
        workers = [int(process.stdout.readline()) for _ in range(2)]
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == 130
    assert not any(map(psutil.pid_exists, workers))


def test_no_worker_outlives_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", STUCK], stdout=subprocess.PIPE) as process:
        assert all(process.stdout.readline() for _ in range(2))
        process.kill()
        # The pipe ends only once every worker has.
        assert process.communicate(timeout=60)[0] == b""
