"""What a call does by its name alone, where its code is in a package or cannot be found."""

import re
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Call, Member, Name
from suitewise.wordlists import spelled
from suitewise_reports.audit.evidence.effects import Effect, Kind
from suitewise_reports.audit.evidence.vocabulary import SIGN_IN

_SCAN = re.compile(
    r"(?:axe|a 11 y|accessibility)(?: \w+)? (?:audit|analy[sz]e|scan|check|run)"
    r"|(?:\w+ )?(?:audit|scan|check|run) (?:axe|a 11 y|accessibility)"
)


def effects_by_name(file: SuiteFile, call: Call) -> Iterator[Effect]:
    """A company's own package often holds these, as `idamPage.login()` or `axeUtils.audit()`."""
    receiver = spelled(call.receiver.name) if isinstance(call.receiver, Name | Member) else ""
    name = spelled(call.name)
    if receiver.endswith(" page") and SIGN_IN.fullmatch(name):
        yield Effect(Kind.PASSWORD, file, call, "sign-in")
    if _SCAN.fullmatch(f"{receiver} {name}".strip()):
        yield Effect(Kind.ACCESSIBILITY_SCAN, file, call)
