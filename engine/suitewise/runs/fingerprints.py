"""Names a test's code and its steps in a way that outlives moving and reformatting."""

from collections.abc import Iterator
from hashlib import blake2s

from suitewise.model.operations import Operation, Site
from suitewise.model.steps import Step
from suitewise.model.tests import Test
from suitewise.resolve.classes import field_site
from suitewise.resolve.values import present
from suitewise.syntax.nodes import Call, Function, Member
from suitewise.syntax.tokens import normalised


def body_print(test: Test) -> str:
    """Of its own code alone. It is cheap, so it rules a test out before its steps are listed."""
    return _code_print(test.body.site if test.body else Site(test.call, test.file.module))


def fingerprint(test: Test) -> str:
    """Of each function that its steps lead through, and the page objects' fields that they use.

    It is made of code and not of kinds of step, so that a better model keeps old evidence.
    """
    operations = dict.fromkeys(each for step in test.steps for each in step.stack)
    sites = dict.fromkeys(site for each in operations for site in _code_of(each))
    return _digest(" ".join([body_print(test), *map(_code_print, sites)]))


def call_address(site: Site) -> str:
    """The print of the function that a call stands in, and the call's number there."""
    call = site.node
    assert isinstance(call, Call)
    if call.function is None:
        return _code_print(site)
    return f"{_code_print(Site(call.function, site.module))}:{call.function.calls.index(call)}"


def address(step: Step) -> str:
    """It finds the step again for as long as its test's fingerprint is the same."""
    return "/".join(call_address(each.site) for each in step.stack)


def step_with(test: Test, wanted: str) -> Step | None:
    return next((step for step in test.steps if address(step) == wanted), None)


def _code_of(operation: Operation) -> Iterator[Site]:
    call, context, resolver = operation.call, operation.context, operation.resolver
    yield Site(call.function or call, context.module)
    for node in call.callee.walk(into_functions=False):
        if isinstance(node, Member) and node is not call.callee:
            owner = present(resolver.value(node.object, context))
            if found := field_site(resolver, owner, node.name):
                yield Site(*found)
        elif isinstance(node, Call):
            yield from (visit.site for visit in operation.at(node).called)


def _code_print(site: Site) -> str:
    node, module = site
    code = node.body if isinstance(node, Function) and node.body else node
    source = module.script.source
    return module.root.fact(("print", node), lambda: _digest(normalised(source.slice(code))))


def _digest(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()
