"""Asks other scripts for their secrets, so that a file is masked alike however it is checked."""

from collections.abc import Callable, Collection, Iterable, Iterator

from suitewise import wordlists
from suitewise.document import Clue, Document
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.masking import mentions_a_secret


class SecretSearch:
    """A password under a name that says nothing is known only where it is typed or sent."""

    def __init__(
        self,
        files: Files,
        scripts_around: Callable[[str], Iterable[str]],
        read: Callable[[str], Document | None],
    ) -> None:
        self._files, self._scripts_around, self._read = files, scripts_around, read
        self._texts: dict[str, str] = {}
        self._secrets: dict[str, set[str]] = {}

    def find(self, asker: str, clues: Collection[Clue]) -> Iterator[str]:
        """The secrets of each script that holds all the words of a clue."""
        for path in self._scripts_around(asker):
            text = self._text(path) if path != asker else ""
            if text and any(all(word in text for word in clue) for clue in clues):
                yield from self._secrets_of(path)

    def forget(self, edited: Iterable[str]) -> None:
        self._secrets.clear()
        for path in edited:
            self._texts.pop(path, None)

    def _text(self, path: str) -> str:
        """Empty for a script that cannot be using a secret."""
        if path not in self._texts:
            text = self._files.text(path)
            is_likely = mentions_a_secret(text) or wordlists.SIGN_IN.starts_in(text.lower())
            self._texts[path] = text if is_likely else ""
        return self._texts[path]

    def _secrets_of(self, path: str) -> set[str]:
        if path not in self._secrets:
            try:
                document = self._read(path)
            except Unreadable:
                document = None
            self._secrets[path] = document.own_secrets if document else set()
        return self._secrets[path]
