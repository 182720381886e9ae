"""Drives a full-screen program as its user does: by keys, reading the screen."""

import subprocess
from contextlib import contextmanager

from tests.e2e.editors.sample import eventually
from tests.support.tools import require_program


class Terminal:
    def __init__(self, folder, env):
        # A socket's path is limited to about 100 bytes, so it is named from the working directory.
        self._command = [require_program("tmux"), "-u", "-f", "/dev/null", "-S", "../tmux"]
        self._folder, self._env = folder, env

    def tmux(self, *args):
        return subprocess.run(
            [*self._command, *map(str, args)],
            cwd=self._folder,
            env=self._env,
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def wait_for(self, text):
        return eventually(self.screen, lambda screen: text in screen)

    def wait_until_gone(self, text):
        return eventually(self.screen, lambda screen: text not in screen)


@contextmanager
def running(command, folder, env):
    terminal = Terminal(folder, env)
    terminal.tmux("new-session", "-d", "-x", 200, "-y", 50, *command)
    try:
        yield terminal
    finally:
        terminal.tmux("kill-server")
