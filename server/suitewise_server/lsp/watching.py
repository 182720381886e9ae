"""Noticing changes on disk: through the client where it offers that, and always by polling.

Clients watch only their workspace, may drop events, and Neovim may not watch at all.
"""

import time

from lsprotocol import types

_POLL_SECONDS = 0.5
# In a very large project the polls grow rarer, to stay near a fiftieth of one core.
_REST_PER_WORK = 50
_LONGEST_REST = 4

WATCHERS = types.RegistrationParams(
    registrations=[
        types.Registration(
            id="suitewise-files",
            method=types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            register_options=types.DidChangeWatchedFilesRegistrationOptions(
                watchers=[
                    types.FileSystemWatcher("**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,json,jsonl}")
                ]
            ),
        )
    ]
)


class Poll:
    """When to look at the disk next."""

    def __init__(self) -> None:
        self._last_work = 0.0
        self.postpone()

    def seconds_left(self) -> float:
        return max(0, self._due - time.monotonic())

    def postpone(self, work_seconds: float = 0) -> None:
        """`work_seconds` is what the last look cost. One slow look may only have found much."""
        usual, self._last_work = min(work_seconds, self._last_work), work_seconds
        rest = min(max(usual * _REST_PER_WORK, _POLL_SECONDS), _LONGEST_REST)
        self._due = time.monotonic() + rest
