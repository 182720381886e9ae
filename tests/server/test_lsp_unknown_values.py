"""LSP 3.17: a value of an enumeration that the server does not know is ignored."""

from tests.support.lsp import Editor
from tests.support.small_suite import SLEEP, spec

LATER = {"valueSet": [1, 99]}
FROM_A_LATER_VERSION = {
    "general": {"positionEncodings": ["utf-7", "utf-8"]},
    "workspace": {
        "workspaceEdit": {"resourceOperations": ["create", "copy"], "failureHandling": "retry"},
        "symbol": {"symbolKind": LATER, "tagSupport": LATER},
    },
    "textDocument": {
        "hover": {"contentFormat": ["asciidoc", "markdown"]},
        "completion": {
            "completionItemKind": LATER,
            "insertTextMode": 9,
            "completionItem": {"documentationFormat": ["html"], "insertTextModeSupport": LATER},
        },
        "publishDiagnostics": {"tagSupport": LATER},
        "documentSymbol": {"symbolKind": LATER},
        "rename": {"prepareSupportDefaultBehavior": 7},
    },
}


def test_in_capabilities_requests_and_notifications(project):
    file = project / "tests" / "new.spec.ts"
    with Editor(project, capabilities=FROM_A_LATER_VERSION) as editor:
        assert editor.capabilities["positionEncoding"] == "utf-8"
        [found] = editor.open(file, spec(SLEEP), language="typescript-next")
        assert editor.hover(file, "waitFor|Timeout")["kind"] == "markdown"
        others = [found, {**found, "source": "other", "severity": 9, "tags": [9]}]
        assert editor.actions(file, "waitFor|Timeout", triggerKind=9, diagnostics=others)
        start = {"line": 0, "character": 0}
        assert not editor.ask("completion", file, position=start, context={"triggerKind": 9})
        changes = [{"uri": file.as_uri(), "type": 9}]
        editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        editor.notify("$/setTrace", {"value": "compact"})
        assert editor.change(file, spec()) == []
        assert editor.told("window/logMessage") == []
