import gc
import io
import json

import pytest

from suitewise.workspace import Workspace
from suitewise_server.lsp.editor_files import EditorFiles
from suitewise_server.lsp.server import Server
from tests.support.lsp import Editor, Refused, notification
from tests.support.small_suite import SLEEP, spec


class SteppedServer:
    """The server with the main loop in the test's hands, so that no race decides the order."""

    def __init__(self, file):
        self.uri = file.as_uri()
        self._output = io.BytesIO()
        self._server = Server()
        self._server.protocol.set_writer(self._output, include_headers=False)
        self._server.receive(
            {**notification("initialize", {"processId": None, "capabilities": {}}), "id": 1}
        )
        item = {"uri": self.uri, "languageId": "typescript", "version": 0, "text": spec()}
        self._server.receive(notification("textDocument/didOpen", {"textDocument": item}))
        self.step = self._server.step
        self.published()

    def type(self, version, text):
        params = {
            "textDocument": {"uri": self.uri, "version": version},
            "contentChanges": [{"text": text}],
        }
        self._server.receive(notification("textDocument/didChange", params))

    def published(self):
        """Runs until idle. Returns the version and the number of diagnostics of each message."""
        for _ in range(5):
            self.step()
        sent = json.loads(b"[%s]" % self._output.getvalue().replace(b"}{", b"},{"))
        self._output.seek(0)
        self._output.truncate()
        return [
            (one["params"]["version"], len(one["params"]["diagnostics"]))
            for one in sent
            if "params" in one
        ]


@pytest.fixture
def server(project):
    return SteppedServer(project / "tests/pay.spec.ts")


def test_a_burst_of_keystrokes_is_checked_once(server, monkeypatch):
    checked = []
    check = Workspace.check_and_finish
    monkeypatch.setattr(
        Workspace, "check_and_finish", lambda *args: checked.append(1) or check(*args)
    )
    for version in range(1, 21):
        server.type(version, spec(*[SLEEP] * version))
    assert server.published() == [(20, 20)]
    assert len(checked) == 1


def test_a_result_that_an_edit_overtook_is_never_published(server):
    server.type(1, spec(SLEEP))
    server.step()
    server.type(2, spec())
    assert server.published() == [(2, 0)]


def test_edits_leave_nothing_behind(server):
    def objects_after(versions):
        for version in versions:
            server.type(version, spec(SLEEP, f"const n{version} = await page.title();"))
            assert server.published() == [(version, 1)]
        gc.collect()
        return len(gc.get_objects())

    assert objects_after(range(1, 50)) + 100 > objects_after(range(50, 350))


def test_in_a_large_project_a_keystroke_does_not_look_at_the_disk(tmp_path):
    files = EditorFiles()
    edited, *others = (str(tmp_path / f"{number}.ts") for number in range(300))
    files.set(edited, "one")
    before = {path: files.stamp(path) for path in (edited, *others)}

    def changed():
        return [path for path, stamp in before.items() if files.stamp(path) != stamp]

    (tmp_path / "1.ts").touch()
    files.set(edited, "two")
    assert changed() == [edited]
    files.look_again()
    assert changed() == [edited, others[0]]


def test_a_burst_over_stdio_ends_with_the_last_text(editor, project):
    file = project / "tests/pay.spec.ts"
    editor.open(file, spec())
    editor.send(*(editor.keystroke(file, spec(*[SLEEP] * count)) for count in range(1, 101)))
    assert len(editor.diagnostics(file)) == 100
    for sent in editor.told("textDocument/publishDiagnostics"):
        assert len(sent["diagnostics"]) == sent.get("version", 1) - 1


def test_bad_messages_are_answered_and_survived(project):
    file = project / "tests/pay.spec.ts"
    with Editor(project) as editor:
        editor.send(b"{not json", b"[1]", b"\xff\xfe", b"[" * 100_000, {"jsonrpc": "2.0"})
        editor.notify("textDocument/didOpen", {"textDocument": 7})
        editor.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": "x:y", "version": 1}, "contentChanges": [{"text": ""}]},
        )
        editor.notify("$/cancelRequest", {"id": 99})
        for method, params in (
            ("textDocument/hover", {}),
            ("no/such", {}),
            ("workspace/executeCommand", {"command": "x"}),
        ):
            with pytest.raises(Refused):
                editor.request(method, params)
        assert editor.ask("hover", file, position={"line": 0, "character": 0}) is None
        assert len(editor.open(file, spec(SLEEP))) == 1
        assert editor.told("window/showMessage") == []
        editor.received.clear()


def test_a_buffer_with_bytes_that_are_not_utf8_is_still_checked(editor, project):
    file = project / "tests/pay.spec.ts"
    editor.open(file, spec())
    message = editor.keystroke(file, spec("// café", SLEEP))
    editor.send(json.dumps(message, ensure_ascii=False).encode("latin-1"))
    assert len(editor.diagnostics(file)) == 1


def test_a_client_that_can_watch_files_is_asked_to(project):
    capabilities = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with Editor(project, capabilities=capabilities) as editor:
        editor.until(lambda: editor.told("client/registerCapability"))
        [registration] = editor.told("client/registerCapability")[0]["registrations"]
        assert registration["method"] == "workspace/didChangeWatchedFiles"
        assert "diagnosticProvider" not in editor.capabilities
        assert editor.capabilities["textDocumentSync"]["change"] == 1


def test_shutdown_then_exit():
    with Editor() as editor:
        assert editor.request("shutdown", None) is None
        with pytest.raises(Refused, match="shut down"):
            editor.command("suitewise.checkReason", {"reason": ""})
        editor.notify("exit", None)
        assert editor.process.wait(60) == 0


def test_exit_without_shutdown():
    with Editor(initialize=False) as editor:
        with pytest.raises(Refused, match="-32002"):
            editor.command("suitewise.checkReason", {"reason": ""})
        editor.notify("exit", None)
        assert editor.process.wait(60) == 1
