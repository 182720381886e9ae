"""How stored evidence names a test, and whether a test of today is still that one."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from suitewise.errors import Unreadable
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.patterns import pattern
from suitewise.runs.evidence import keeper_of
from suitewise.runs.fingerprints import body_print, fingerprint

_Entry = TypeVar("_Entry")
_USER = pattern(r"://[^\s/]*@")
_QUERY_VALUE = pattern(r"([?&#][\w.%\[\]-]+=)[^\s&#]+")


class KnownTest(NamedTuple):
    """A test as it was when it ran. `path` is relative to the config's folder."""

    path: str
    title: str
    body: str
    steps: str


def stored_path(path: str, folder: str) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/")


def stored_text(text: str, file: SuiteFile) -> str:
    """Without passwords, and without the user and the query values of any address in it."""
    return _QUERY_VALUE.sub(r"\1*", _USER.sub("://", file.mask(text)))


def known(test: Test, folder: str) -> KnownTest:
    path = stored_path(test.file.path, folder)
    return KnownTest(
        path, stored_text(test.full_title, test.file), body_print(test), fingerprint(test)
    )


def entry_for(
    test: Test, folder: str, entries: Iterable[_Entry], test_of: Callable[[_Entry], KnownTest]
) -> _Entry | None:
    """The entry about this test. A test that was moved or renamed keeps it; a copy gets none."""
    body = body_print(test)
    alike = [each for each in entries if test_of(each).body == body]
    if not alike:
        return None
    now = known(test, folder)
    same = [each for each in alike if test_of(each).steps == now.steps]
    own = (each for each in same if test_of(each) == now)
    moved = (each for each in same if not is_in_place(test_of(each), folder, test.file))
    return next(own, None) or next(moved, None)


def is_in_place(earlier: KnownTest, folder: str, asker: SuiteFile) -> bool:
    """Whether its file still has it, under the same title and with the same steps."""
    return any(known(test, folder) == earlier for test in _alike(earlier, folder, asker))


def is_unchanged(earlier: KnownTest, folder: str, asker: SuiteFile) -> bool:
    """Whether its file still has a test with these steps."""
    return any(fingerprint(test) == earlier.steps for test in _alike(earlier, folder, asker))


def _alike(earlier: KnownTest, folder: str, asker: SuiteFile) -> list[Test]:
    path = os.path.normpath(os.path.join(folder, earlier.path))
    modules, file = asker.resolver.modules, asker
    if path != asker.path:
        modules.note_need(asker.path, [path])
        try:
            found = keeper_of(asker).suite_file(path) if modules.files.is_file(path) else None
        except Unreadable:
            found = None
        if found is None:
            return []
        file = found
    return [test for test in file.tests if body_print(test) == earlier.body]
