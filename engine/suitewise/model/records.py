"""Guesses which calls create a record in the application, and whether anything removes it."""

from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.api_calls import as_api_call
from suitewise.model.declarations import Hook
from suitewise.model.file import SuiteFile
from suitewise.model.inputs import Input
from suitewise.model.tests import teardown_of
from suitewise.patterns import pattern
from suitewise.resolve.values import Api, Context, Instance, awaited, present
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, Text

_ADDRESS = pattern(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def records_left_by(hook: Hook) -> Iterator[Call]:
    """The calls of a set-up hook that create data which no hook or fixture removes."""
    file, others = hook.file, hook.file.declarations.hooks_over(hook)
    if not hook.kind.startswith("before") or any(each.kind.startswith("after") for each in others):
        return
    for call, _ in hook.written_calls():
        if hook.callback and _creates_record(file, call, hook.callback.context):
            if not _fixture_cleans_up(hook, hook.callback.function, call):
                yield call


def fixed_identities(file: SuiteFile) -> Iterator[Input]:
    """The e-mail addresses and user names that are the same in each new record."""
    for given in file.inputs:
        is_named = wordlists.IDENTITIES.search(given.name) is not None
        is_address = isinstance(given.value, Text) and "@" in given.value.value
        if not is_named and (given.is_typed or not is_address):
            continue
        value = file.constant(given.value)
        if not isinstance(value, str) or not value:
            continue
        is_identity = _ADDRESS.fullmatch(value) or (is_named and "mail" not in given.name.lower())
        if is_identity and _is_for_a_new_record(file, given):
            yield given


def _is_for_a_new_record(file: SuiteFile, given: Input) -> bool:
    call = given.call
    if not given.is_typed:
        return _creates_record(file, call, file.module.root)
    # A form is known by the button that sends it.
    for later in call.function.calls if call.function else ():
        if later.start >= call.end and later.name == "click":
            button = file.source.slice(later)
            if wordlists.SESSIONS.search(button):
                return False
            if wordlists.SUBMITTING_A_NEW_RECORD.search(button):
                return True
    return False


def _creates_record(file: SuiteFile, call: Call, context: Context) -> bool:
    if api := as_api_call(call, file.resolver.value(call.callee, context)):
        url = context.module.script.source.slice(call.args[0]) if call.args else ""
        is_post = api.name == "post" and api.on("APIRequestContext")
        return is_post and not (wordlists.SESSIONS.search(url) or wordlists.NO_CHANGE.search(url))
    if not isinstance(call.parent, Await) or not wordlists.CREATING.begins(call.name):
        return False
    result = present(awaited(present(file.resolver.value(call, context))))
    is_tool = isinstance(result, Instance) or (
        isinstance(result, Api) and result.name != "APIResponse"
    )
    is_no_record = wordlists.words(call.name)[-1] in wordlists.NO_RECORD
    return not (is_tool or is_no_record or wordlists.SESSIONS.search(call.name))


def _fixture_cleans_up(hook: Hook, function: Function, call: Call) -> bool:
    root: Node = call.callee
    while isinstance(root, Member):
        root = root.object
    binding = root.binding if isinstance(root, Name) else None
    if binding is None or binding.function is not function or not binding.path:
        return False
    return bool(teardown_of(hook, str(binding.path[0])))
