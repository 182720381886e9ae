"""Tells a `pause()` that is there on purpose from one that was left over from debugging."""

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.model.setting import Setting, setting_of
from suitewise.source import Span
from suitewise.syntax.flow import statement_after, statement_of, statements_before
from suitewise.syntax.nodes import Call


def is_switched_on(file: SuiteFile, pause: Call) -> bool:
    """Whether it is all that a helper for pausing does, or stands behind a flag."""
    holder = pause.function
    if holder and len(holder.calls) == 1 and wordlists.PAUSING.among(holder.name):
        return True
    setting = setting_of(file.operation(pause))
    return Setting.CONDITION in setting and Setting.PAGE_CONDITION not in setting


def waits_for_a_person(file: SuiteFile, pause: Call) -> bool:
    """Who signs in, say: the session is saved afterwards, or the words around it ask for that."""
    function = pause.function
    later = (call for call in function.calls if call.start > pause.start) if function else ()
    if any(call.name == "storageState" and file.api(call) for call in later):
        return True
    block = statement_of(pause).parent or pause
    before, after = next(statements_before(pause), block), statement_after(pause) or block
    test = file.test_around(pause)
    said = [file.source.slice(Span(before.start, after.end)), test.full_title if test else ""]
    said += (each.name for each in function.outward()) if function else ()
    return any(map(wordlists.BY_A_PERSON.among, said))
