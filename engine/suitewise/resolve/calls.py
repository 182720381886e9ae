"""The value of a call."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from suitewise.resolve import api_table, language, playwright
from suitewise.resolve.annotated import annotated
from suitewise.resolve.arguments import informative_arguments
from suitewise.resolve.classes import constructor_of
from suitewise.resolve.exports import builds_a_test, imported_value, is_stored_as_test, whole_module
from suitewise.resolve.generics import types_in, types_of_call
from suitewise.resolve.values import (
    CIRCULAR,
    NOTHING,
    PLAIN,
    UNKNOWN,
    Api,
    ApiMethod,
    BuiltinMethod,
    ClassValue,
    Closure,
    Context,
    Either,
    ExpectApi,
    Expectation,
    External,
    Instance,
    Layer,
    Maybe,
    Merged,
    Namespace,
    PlaywrightExport,
    Promise,
    Signature,
    TestApi,
    TypeArguments,
    Value,
    awaited,
    best,
    callable_side,
    is_known,
    join,
    present,
    promise_of,
)
from suitewise.syntax import jsdoc
from suitewise.syntax.annotations import THIS
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.modules import required
from suitewise.syntax.nodes import Block, Call, Constant, Function, Node, ObjectLiteral, Text
from suitewise.syntax.scopes import Import

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_VOID_PROMISE = Promise(PLAIN)
_MAX_DEPTH = 5
_MAX_LAYERS = 200


def result_of(resolver: "Resolver", call: Call, context: Context) -> Value:
    if call.name in ("require", "import") and (specifier := required(call)):
        module = imported_value(resolver, context.module, Import(specifier, "*"))
        return promise_of(module) if call.name == "import" else module
    callee = resolver.value(call.callee, context)
    if type(callee) is ApiMethod and callee.name != "waitForEvent":
        return callee.result
    return _result(resolver, callee, call, context)


def returned_by(resolver: "Resolver", callee: Value) -> Value:
    callee = present(callee)
    if isinstance(callee, Closure):
        return _returned(resolver, callee.node, enter(resolver, callee, (), callee.context))
    if isinstance(callee, ApiMethod):
        return callee.result
    return callee.inner if isinstance(callee, Signature) else UNKNOWN


def enter(resolver: "Resolver", callee: Closure, args: Sequence[Node], caller: Context) -> Context:
    """The context in which a function's body runs for one call."""
    given = informative_arguments(resolver, callee, args, caller) if args else ()
    return resolver.context(callee.node, callee.context, given, callee.this)


def matcher_result(resolver: "Resolver", expectation: Expectation) -> Value:
    if expectation.deferred or expectation.matcher in api_table.RETRYING_MATCHERS:
        return _VOID_PROMISE
    for matchers in reversed(expectation.expect.matchers):
        if isinstance(custom := resolver.member(matchers, expectation.matcher), Closure):
            is_async = custom.node.is_async or type(returned_by(resolver, custom)) is Promise
            return _VOID_PROMISE if is_async else PLAIN
    return PLAIN if expectation.matcher in api_table.PLAIN_MATCHERS else UNKNOWN


def _result(resolver: "Resolver", callee: Value, call: Call, context: Context) -> Value:
    match callee:
        case ApiMethod():
            if callee.name == "waitForEvent" and isinstance(event := call.arg(0), Text):
                return Promise(playwright.event_payload(callee.owner, event.value))
            return callee.result
        case ExpectApi():
            return _from_expect(resolver, callee, call, context)
        case Closure():
            if call.is_new:
                return UNKNOWN
            return _from_function(resolver, callee, call, context)
        case Expectation():
            return matcher_result(resolver, callee)
        case ClassValue():
            return _from_class(resolver, callee, call, context)
        case External():
            if callee.package and is_stored_as_test(call):
                given = [resolver.value(arg, context) for arg in call.args]
                if builds_a_test(resolver.modules, context.module, callee.package, given):
                    return _from_package("mergeTests", given)
            return language.external_result(resolver, callee, call, context)
        case BuiltinMethod():
            return language.method_result(resolver, callee, call, context)
        case TestApi():
            return _from_test(resolver, callee, call, context)
        case Signature():
            return callee.inner
        case Maybe():
            return _result(resolver, callee.inner, call, context)
        case Either():
            return join([_result(resolver, option, call, context) for option in callee.parts])
        case Merged():
            side = callable_side(callee)
            return _result(resolver, callee.parts[0] if side is callee else side, call, context)
        case Namespace():
            whole = whole_module(resolver, callee.module)
            return (
                UNKNOWN if isinstance(whole, Namespace) else _result(resolver, whole, call, context)
            )
        case PlaywrightExport():
            return _from_package(callee.name, [resolver.value(arg, context) for arg in call.args])
    if callee is CIRCULAR:
        return callee
    return language.untyped_result(resolver, call, context, is_plain=callee is PLAIN)


def _from_class(resolver: "Resolver", of: ClassValue, call: Call, context: Context) -> Value:
    constructor = constructor_of(resolver, of) if call.args else None
    args = informative_arguments(resolver, constructor, call.args, context) if constructor else ()
    function = constructor.node if constructor else None
    instance = Instance(of, args, types_of_call(resolver, of, function, call, context))
    return instance if instance.depth <= _MAX_DEPTH else Instance(of)


def _from_function(resolver: "Resolver", callee: Closure, call: Call, context: Context) -> Value:
    function, inside = callee.node, enter(resolver, callee, call.args, context)
    found = _returned(resolver, function, inside)
    if not (function.type_params and function.returns) or function.is_generator:
        return found
    own = types_of_call(resolver, callee, function, call, context)
    types = TypeArguments((*own.pairs, *types_in(resolver, inside).pairs))
    declared = annotated(resolver, function.returns, inside.module, types) if own.pairs else UNKNOWN
    is_usable = is_known(awaited(declared)) and declared.depth <= _MAX_DEPTH
    return best(found, declared) if is_usable else found


def _returned(resolver: "Resolver", function: Function, context: Context) -> Value:
    return resolver.remember(context.answers, function.scope, _infer_returned, function, context)


def _infer_returned(resolver: "Resolver", function: Function, context: Context) -> Value:
    module = context.module
    if function.is_generator:
        return UNKNOWN
    if function.returns is THIS and function.owner:
        own = Instance(ClassValue(function.owner, context.around(function.outer)))
        return (context.this if context.function is function else None) or own
    declared = annotated(resolver, function.returns, module, types_in(resolver, context))
    outcome = present(awaited(declared))
    if outcome is PLAIN or type(outcome) is Api:
        return promise_of(declared) if function.is_async else declared
    results = [resolver.value(result, context) for result in function.results]
    if isinstance(function.body, Block) and not always_leaves(function.body):
        results.append(NOTHING)
    inferred = join([awaited(result) for result in results] if function.is_async else results)
    if function.returns is None and inferred is UNKNOWN:
        # Only now, since nothing checks that a comment is still true.
        declared = annotated(resolver, jsdoc.return_type(module.script, function), module)
    if function.is_async:
        return Promise(best(inferred, awaited(declared)))
    found = best(inferred, declared)
    return found if found.depth <= _MAX_DEPTH else UNKNOWN


def _from_test(resolver: "Resolver", test: TestApi, call: Call, context: Context) -> Value:
    if test.path == ("extend",) and call.args:
        layer = Layer(resolver.value(call.args[0], context), tuple(call.type_args), context.module)
        return TestApi((*test.layers, layer)[-_MAX_LAYERS:])
    if test.path[:1] == ("step",):
        body = call.arg(1)
        return promise_of(returned_by(resolver, resolver.value(body, context)) if body else UNKNOWN)
    return playwright.api("TestInfo") if test.path == ("info",) else PLAIN


def _from_expect(resolver: "Resolver", expect: ExpectApi, call: Call, context: Context) -> Value:
    given = call.arg(0)
    if expect.member in ("", "poll"):
        return Expectation(expect, deferred=expect.member == "poll")
    if expect.member == "extend" and given:
        return ExpectApi(expect.soft, (*expect.matchers, resolver.value(given, context)))
    if expect.member == "configure":
        soft = given.get("soft") if isinstance(given, ObjectLiteral) else None
        if soft is None:
            return ExpectApi(expect.soft, expect.matchers)
        is_off = isinstance(soft.value, Constant) and soft.value.word == "false"
        return ExpectApi(not is_off, expect.matchers)
    return PLAIN


def _from_package(name: str, args: list[Value]) -> Value:
    layers = dict.fromkeys(
        layer for arg in args if isinstance(arg, TestApi) for layer in arg.layers
    )
    match name:
        case "mergeTests":
            return TestApi(tuple(layers))
        case "createBdd":
            return TestApi(tuple(layers), (playwright.BDD,))
        case "mergeExpects":
            matchers = [each for arg in args if isinstance(arg, ExpectApi) for each in arg.matchers]
            return ExpectApi(matchers=tuple(dict.fromkeys(matchers)))
    return UNKNOWN
