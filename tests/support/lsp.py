"""A bare editor: talks JSON to a real `suitewise lsp` over stdio, and applies its edits."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from itertools import count
from pathlib import Path
from queue import Queue

_PATIENCE_SECONDS = 60
_PROGRAM = (sys.executable, "-m", "suitewise_hooks")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}


class Refused(Exception):
    """The server answered a request with an error."""


def uri_of(path):
    return path if isinstance(path, str) else path.as_uri()


def notification(method, params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def _folders(paths):
    return [{"uri": uri_of(path), "name": "folder"} for path in paths]


class Editor:
    """Files are given as a `Path` or as a URI."""

    def __init__(
        self, *folders, capabilities=MARKDOWN, options=None, initialize=True, program=_PROGRAM
    ):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*program, "lsp", "--stdio"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=tempfile.gettempdir(),
        )
        self.texts, self.versions, self.shown = {}, {}, {}
        self.received = []
        self._shown_versions = {}
        self._ids = count(1)
        self._incoming = Queue()
        threading.Thread(target=self._read, daemon=True).start()
        if initialize:
            params = {
                "processId": None,
                "rootUri": None,
                "capabilities": capabilities,
                "initializationOptions": options,
                "workspaceFolders": _folders(folders),
            }
            self.capabilities = self.request("initialize", params)["capabilities"]
            self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            self.process.stdin.close()
            self.process.wait(_PATIENCE_SECONDS)
        finally:
            self.process.kill()
        with self._errors as errors:
            errors.seek(0)
            assert errors.read() == b""
        assert not [one for one in self.told("window/logMessage") if "Traceback" in one["message"]]

    def send(self, *messages):
        """In one write, as a burst arrives."""
        bodies = [one if isinstance(one, bytes) else json.dumps(one).encode() for one in messages]
        frames = (b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
        self.process.stdin.write(b"".join(frames))
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send(notification(method, params))

    def request(self, method, params):
        number = next(self._ids)
        self.send({**notification(method, params), "id": number})
        while (message := self._receive()).get("id") != number or "method" in message:
            pass
        if "error" in message:
            raise Refused(message["error"]["message"], message["error"]["code"])
        return message["result"]

    def command(self, name, argument):
        return self.request("workspace/executeCommand", {"command": name, "arguments": [argument]})

    def told(self, method):
        return [message["params"] for message in self.received if message.get("method") == method]

    def until(self, condition):
        while not condition():
            self._receive()

    def until_codes(self, file, codes):
        self.until(lambda: self.codes(file) == codes)

    def codes(self, file):
        return [diagnostic["code"] for diagnostic in self.shown.get(uri_of(file), ())]

    def diagnostics(self, file):
        """Waits for those of the buffer's present text."""
        uri = uri_of(file)
        self.until(lambda: self._shown_versions.get(uri) == self.versions[uri])
        return self.shown[uri]

    def open(self, file, text=None, language="typescript"):
        uri = uri_of(file)
        self.texts[uri] = Path(file).read_bytes().decode() if text is None else text
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {**self._versioned(uri), "languageId": language, "text": self.texts[uri]}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.diagnostics(file)

    def keystroke(self, file, text):
        """The message for a change, not yet sent."""
        uri = uri_of(file)
        self.texts[uri] = text
        self.versions[uri] += 1
        params = {"textDocument": self._versioned(uri), "contentChanges": [{"text": text}]}
        return notification("textDocument/didChange", params)

    def change(self, file, text):
        self.send(self.keystroke(file, text))
        return self.diagnostics(file)

    def save(self, file):
        uri = uri_of(file)
        Path(file).write_bytes(self.texts[uri].encode())
        del self._shown_versions[uri]
        self.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        return self.diagnostics(file)

    def close(self, file):
        del self.texts[uri_of(file)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(file)}})

    def change_folders(self, added=(), removed=()):
        event = {"added": _folders(added), "removed": _folders(removed)}
        self.notify("workspace/didChangeWorkspaceFolders", {"event": event})

    def ask(self, method, file, **params):
        params = {"textDocument": {"uri": uri_of(file)}, **params}
        return self.request(f"textDocument/{method}", params)

    def position(self, file, needle):
        """Where `needle` begins, or its `|` stands."""
        text = self.texts[uri_of(file)]
        index = text.index(needle.replace("|", "")) + max(0, needle.find("|"))
        lines = re.split(r"\r\n|\r|\n", text[:index])
        codec, width = self._codec
        units = len(lines[-1].encode(codec, "surrogatepass")) // width
        return {"line": len(lines) - 1, "character": units}

    def hover(self, file, needle):
        result = self.ask("hover", file, position=self.position(file, needle))
        return result and result["contents"]

    def actions(self, file, needle, **context):
        at = self.position(file, needle)
        context = {"diagnostics": [], **context}
        found = self.ask("codeAction", file, range={"start": at, "end": at}, context=context)
        return {action["title"]: action for action in found}

    def underlined(self, file, where):
        text = self.texts[uri_of(file)]
        return text[self._index(text, where["start"]) : self._index(text, where["end"])]

    def apply(self, edit):
        """Returns the new text."""
        if "changes" in edit:
            [(uri, edits)] = edit["changes"].items()
        else:
            [change] = edit["documentChanges"]
            uri, edits = change["textDocument"]["uri"], change["edits"]
            assert change["textDocument"]["version"] == self.versions[uri]
        text = self.texts[uri]
        placed = [
            (
                *(self._index(text, one["range"][end]) for end in ("start", "end")),
                order,
                one["newText"],
            )
            for order, one in enumerate(edits)
        ]
        for start, end, _, new_text in sorted(placed, reverse=True):
            text = text[:start] + new_text + text[end:]
        self.send(self.keystroke(uri, text))
        return text

    @property
    def _codec(self):
        return _CODECS[self.capabilities["positionEncoding"]]

    def _versioned(self, uri):
        return {"uri": uri, "version": self.versions[uri]}

    def _index(self, text, position):
        start = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
        codec, width = self._codec
        before = text[start:].encode(codec, "surrogatepass")[: position["character"] * width]
        return start + len(before.decode(codec, "surrogatepass"))

    def _receive(self):
        message = self._incoming.get(timeout=_PATIENCE_SECONDS)
        assert message is not None, "the server ended"
        self.received.append(message)
        method, params = message.get("method"), message.get("params")
        if method == "textDocument/publishDiagnostics":
            self.shown[params["uri"]] = params["diagnostics"]
            self._shown_versions[params["uri"]] = params.get("version")
        elif method == "workspace/applyEdit":
            self.apply(params["edit"])
            self.send({"jsonrpc": "2.0", "id": message["id"], "result": {"applied": True}})
        elif method and "id" in message:
            self.send({"jsonrpc": "2.0", "id": message["id"], "result": None})
        return message

    def _read(self):
        with self.process.stdout as stream:
            for header in stream:
                if header.startswith(b"Content-Length"):
                    length = int(header.partition(b":")[2])
                elif header == b"\r\n":
                    self._incoming.put(json.loads(stream.read(length)))
        self._incoming.put(None)
