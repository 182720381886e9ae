"""Runs VS Code, as code-server on the loopback interface, and drives it in a browser."""

import json
import re
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import quote

import psutil
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.e2e.editors.sample import environment_in, eventually
from tests.support.project import write_files
from tests.support.tools import require_program

SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    # Otherwise a terminal is a picture, with no text to read.
    "terminal.integrated.gpuAcceleration": "off",
    "typescript.disableAutomaticTypeAcquisition": True,
    # The sample has no node_modules, so TypeScript would underline its import.
    "typescript.validate.enable": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
WAIT_MS = 60_000


@contextmanager
def serving(vsix, home, *flags):
    """Yields the address of a fresh VS Code that has the extension installed."""
    # VSCODE_CLI keeps our PATH, which VS Code would otherwise replace with a login shell's.
    env = {**environment_in(home), "VSCODE_CLI": "1", "EXTENSIONS_GALLERY": "{}"}
    write_files(home, {"data/User/settings.json": json.dumps(SETTINGS)})
    command = [require_program("code-server"), "--user-data-dir", home / "data"]
    command += ["--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True, timeout=180)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--ignore-last-opened"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy", *flags]
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        said = eventually(log.read_text, lambda text: "Authentication is disabled" in text)
        yield re.search(r"listening on (http://\S+)", said)[1]
    finally:
        # The server has children of its own: extension hosts, and their language servers.
        parent = psutil.Process(server.pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


class Workbench:
    def __init__(self, page, address, place):
        self.page = page
        page.set_default_timeout(WAIT_MS)
        page.goto(f"{address}?{'folder' if place.is_dir() else 'workspace'}={quote(str(place))}")
        self.status = page.locator('[id="suitewise.suitewise.status"]')
        self.prompt = page.locator(".quick-input-widget")
        self.editor = page.locator(".editor-instance .view-lines")
        self.lens = page.locator(".codelens-decoration a", has_text=re.compile(r"Probe\sthis"))
        self.terminal = page.locator(".terminal-wrapper.active .xterm-rows").first
        page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()

    def shows(self, locator, text):
        expect(locator).to_contain_text(text, timeout=WAIT_MS)

    def was_told(self, *texts):
        """Reads the list of notifications, since their pop-ups fade."""
        self.page.locator('[id="status.notifications"]').click()
        for text in texts:
            self.shows(self.page.locator(".notifications-center"), text)
        self.page.locator('[id="status.notifications"]').click()

    def repeat(self, gesture, until):
        """For a harmless gesture that VS Code may miss while it is busy."""

        def attempt():
            gesture()
            with suppress(PlaywrightTimeout):
                until.wait_for(timeout=3000)
            return until.is_visible()

        eventually(attempt)

    def pick(self, query, entry):
        self.page.keyboard.press("F1")
        self.prompt.locator("input").fill(query)
        self.prompt.locator(".monaco-list-row", has_text=entry).first.click()

    def run(self, title):
        self.pick(f">{title}", title)

    def open(self, path):
        self.pick(str(path), path.name)
        self.shows(self.page.locator(".tab.active"), path.name)

    def go_to(self, line, column):
        self.pick(f":{line}:{column}", f"line {line}")
        self.shows(self.page.locator('[id="status.editor.selection"]'), f"Ln {line},")

    def quick_fix(self, title):
        entry = self.page.locator(".action-widget .monaco-list-row", has_text=title).first

        # VS Code drops this request if its own, for the light bulb, starts just after.
        self.repeat(lambda: self.page.keyboard.press("Control+."), until=entry)
        # The menu ignores the pointer until it has moved.
        entry.hover(force=True)
        entry.click()

    def saved(self, path):
        before = path.read_text()
        self.page.keyboard.press("Control+s")
        return eventually(path.read_text, lambda text: text not in ("", before))
