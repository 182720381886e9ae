"""Recognises calls that create a record in the application."""

import re

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.resolve.values import Api, Instance, awaited, present
from suitewise.syntax.nodes import Await, Call
from suitewise.syntax.tokens import words

SIGNING_IN = pattern(r"log.?[io]n|sign.?in|auth|token|session", re.IGNORECASE)
_CREATING_WORDS = ("create", "seed", "insert", "provision", "register", "signup", "invite")
_NO_RECORD = pattern(
    r"\b(?:page|pages|context|browser|client|driver|server|mock|stub|locator|fixtures?|dir|directory"
    r"|temp|stream|spy|form|button|dialog|modal|helpers?|routes?|state)$"
)
_NO_CHANGE = pattern(r"search|query|graphql|reset|clear|clean|delete", re.IGNORECASE)


def creates_record(file: SuiteFile, call: Call) -> bool:
    if api := file.api(call):
        url = file.source.slice(call.args[0]) if call.args else ""
        is_post = api.name == "post" and api.on("APIRequestContext")
        return is_post and not SIGNING_IN.search(url) and not _NO_CHANGE.search(url)
    spelled = " ".join(words(call.name)).replace("sign up", "signup")
    if spelled.partition(" ")[0] not in _CREATING_WORDS or not isinstance(call.parent, Await):
        return False
    result = present(awaited(file.value(call)))
    is_tool = isinstance(result, Instance) or (
        isinstance(result, Api) and result.name != "APIResponse"
    )
    return not (is_tool or SIGNING_IN.search(call.name) or _NO_RECORD.search(spelled))
