import re
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.quality.field import quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.rule import INFO, Problem, rule
from suitewise_rules.quality.examples import NOTE, PATH, scenario

# About 140 is the advice; real notes that read well reach 180.
_LONGEST = 200

_VERB = r"(?:keep|drop|delete|remove|retire)"
_DONE = r"(?:kept|dropped|deleted|removed|retired)"
_DOING = r"(?:keeping|dropping|deleting|removing|retiring|removal|deletion)"
_THIS_TEST = r"(?:(?:this|the) (?:test|scenario|spec)|this one|this|it)"
_END = r"(?=\s*(?:$|[;.!?)\]]|(?:as|because|since|for now|in favou?r of)\b))"
_OPENING = r"(?:^|[;.(\[]|\s[-–—]+|[-=]>|→|\bso\b)\s*"
_LEAD = r"(?:(?:we|I) )?(?:(?:should|must|can|could|please|just|probably|do not|don't) )*"
# These words also name buttons and gestures, so each form needs the test itself as its object.
_VERDICTS = (
    rf"{_OPENING}({_LEAD}(?:keep|drop|retire)(?: {_THIS_TEST})?){_END}",
    rf"{_OPENING}({_LEAD}(?:delete|remove) {_THIS_TEST}){_END}",
    rf"{_OPENING}((?-i:KEEP|DROP)\b(?! [A-Z])|(?:keep|drop)(?=:| [-–—]))",
    rf"\b(?:duplicate|redundant|subset|value|unique)\b[^;,]*[,:] (keep(?: it)?|drop(?: it)?){_END}",
    rf"\b({_VERB} this (?:test|scenario|spec))\b",
    rf"(?:{_OPENING}|, |\b(?:test|scenario) )((?:should|must|can|could) (?:safely )?be {_DONE})",
    rf"(?:{_OPENING}|, )((?:safe|ok|fine) to {_VERB}(?: {_THIS_TEST})?)(?:{_END}|,)",
    rf"\b((?:not )?worth keeping|candidate (?:for|to) (?:{_DOING}|{_VERB})|{_VERB} candidate)\b",
    rf"\b((?:verdict|decision|recommend(?:ed|ation)?|suggest):? (?:to )?(?:{_VERB}|{_DOING}))\b",
)


@rule(
    id="QLT-104",
    title="Note gives a verdict or runs long",
    severity=INFO,
    heuristic=True,
    bad=scenario(note=f"{NOTE}; keep this test"),
    good=scenario(),
    example_path=PATH,
)
def verdict_note(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A note records evidence. Whether a test stays is decided later, with its cost in view.

    A verdict in the note outlives the reasons for it. Give the behaviour and the deciding fact in
    about 140 characters; this rule speaks up beyond 200, not counting an override's reason. The
    same words as names or actions, as in "Keep Both" or "drag and drop", are no verdict.
    """
    for field in quality_fields(file):
        if not field.note:
            continue
        span, length = field.spans["note"], len(field.note.partition("; override:")[0])
        if verdict := _verdict(" ".join(field.note.split())):
            yield Problem(span, f'"{verdict}" is a verdict. Give the evidence, not the decision.')
        if length > _LONGEST:
            yield Problem(span, f"The note has {length} characters. Aim for about 140.")


def _verdict(note: str) -> str | None:
    # A verdict opens or closes a note, and searching a whole megabyte would take too long.
    if len(note) > 10 * _LONGEST:
        note = f"{note[:_LONGEST]} … {note[-_LONGEST:]}"
    matches = (re.search(pattern, note, re.IGNORECASE) for pattern in _VERDICTS)
    return next((found[1] for found in matches if found), None)
