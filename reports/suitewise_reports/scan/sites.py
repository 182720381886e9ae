"""Refines what a name signals by the code around it, in the same way for every language."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise_reports.scan.facts import Signal, Usage
from suitewise_reports.scan.names import Name, arguments
from suitewise_reports.scan.outline import Outline, nodes_around

_STRING = re.compile(r"""(["'`])((?:\\.|(?!\1)[^\\\n]){1,200})\1""")
_SKIPPED_BLOCK = re.compile(r"(x[a-z]+|[PX][A-Z]\w+|\.?ignore|.*\.(todo|each))\(?")
_TITLE_AND_MORE = re.compile(
    r"""(?s)\s*["'`].*?["'`]\s*,\s*(async\b|function\b|\(|\{(?!\s*skip))"""
)
_BRANCH = re.compile(r"(if|else|switch|when|match|catch|except|\w+_(case|switch))_?\w*")
_HOST = re.compile(r"\b(?:https?|wss?)://(?:[^/\s'\"`]*@)?([\w.-]*[a-z0-9]|\[::1\])", re.IGNORECASE)
_LOOPBACK = re.compile(r"\blocalhost\b|\b127\.\d|\b0\.0\.0\.0|\[::1\]")
_RESERVED_HOST = re.compile(r"[^.]*|.*\.(test|invalid|example|local)")
_CONTROLS = {
    Signal.FAKE_CLOCK: Signal.CLOCK,
    Signal.SEED: Signal.RANDOM,
    Signal.MOCK_SERVER: Signal.NETWORK,
}


def described(outline: Outline, name: Name, found: set[Signal]) -> Iterator[tuple[Signal, str]]:
    """Each signal that holds, with the detail worth keeping."""
    for signal in found:
        if signal in (Signal.SKIP, Signal.CONDITIONAL_SKIP, Signal.TIER):
            reason = _reason(outline, name)
            if signal is Signal.SKIP and name.ending != "@" and _is_conditional(outline, name):
                signal = Signal.CONDITIONAL_SKIP
            yield signal, name.text.rpartition(".")[2] if signal is Signal.TIER else reason
            if wordlists.FLAKINESS.search(reason) and Signal.FLAKY not in found:
                yield Signal.FLAKY, reason
        elif signal is Signal.NETWORK:
            given = arguments(outline, name)
            host = _HOST.search(given)
            if not _LOOPBACK.search(given):
                yield signal, host[1] if host and not _RESERVED_HOST.fullmatch(host[1]) else ""
        elif signal in (Signal.ROUTE, Signal.MOCK_SERVER):
            yield signal, arguments(outline, name)
        else:
            yield signal, ""


def _reason(outline: Outline, name: Name) -> str:
    """The last string that a skip is given. In `it.skip(title, body)` that would be a title."""
    given = arguments(outline, name)
    if _SKIPPED_BLOCK.fullmatch(name.dotted) or _TITLE_AND_MORE.match(given):
        return ""
    strings = _STRING.findall(given)
    return str(strings[-1][1]) if strings else ""


def drop_controlled(test_code: Usage) -> None:
    """A file that fakes the clock, seeds its generator or mocks the server controls them."""
    for control, signal in _CONTROLS.items():
        if control in test_code.sites:
            test_code.sites.pop(signal, None)


def _is_conditional(outline: Outline, name: Name) -> bool:
    """Under a branch, or the mark of one parameter among others."""
    is_parameter = b"marks=" in outline.code[max(0, name.start - 8) : name.start]
    return is_parameter or any(_BRANCH.fullmatch(n.type) for n in nodes_around(outline, name.start))
