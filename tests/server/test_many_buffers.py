"""A folder of open files that is moved away and back."""

from lsprotocol import types

from suitewise_server.lsp.client import Client
from suitewise_server.lsp.session import Session
from suitewise_server.lsp.watching import Poll
from tests.support.project import write_files
from tests.support.work import assert_grows_in_step

SPEC = "import { test } from '@playwright/test';\ntest.only('t', () => {});\n"


def test_the_work_grows_in_step_with_the_open_files(tmp_path):
    def prepare(size):
        root = tmp_path / str(size)
        folder = write_files(root / "tests", {f"{n}.spec.ts": SPEC for n in range(size)})
        session = Session(Client())
        session.change_folders([root.as_uri()])
        for path in folder.iterdir():
            session.open(types.TextDocumentItem(path.as_uri(), "typescript", 1, SPEC))

        def have_findings():
            session.look_at_disk()
            return {bool(session.analysis(b).report.findings) for b in session.buffers.values()}

        def move_away_and_back():
            away = folder.rename(root / "away")
            assert have_findings() == {False}
            away.rename(folder)
            assert have_findings() == {True}

        assert have_findings() == {True}
        return move_away_and_back

    assert_grows_in_step(prepare, 30)


def test_one_slow_look_does_not_put_off_the_next():
    poll = Poll()
    poll.postpone(work_seconds=2)
    assert poll.seconds_left() <= 0.5


def test_looks_that_stay_slow_still_come_within_seconds():
    poll = Poll()
    poll.postpone(work_seconds=2)
    poll.postpone(work_seconds=2)
    assert poll.seconds_left() <= 4
