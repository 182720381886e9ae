"""What a call does, apart from asserting.

Playwright's calls are known from the model. WebdriverIO has no such table, so its calls are known
by their method, wherever the callee is none of the suite's own functions.
"""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.masking import may_name_a_secret, names_a_secret
from suitewise.membership.options import Options
from suitewise.model.api_calls import ACTIONS, FINDERS, NAVIGATIONS
from suitewise.model.api_calls import Kind as StepKind
from suitewise.model.checked_results import is_checked
from suitewise.model.file import SuiteFile
from suitewise.model.inputs import Input
from suitewise.model.secrets import TYPING, literal_sign_in, typed_field
from suitewise.resolve.values import UNKNOWN, ExpectApi, Expectation, External
from suitewise.source import Span
from suitewise.syntax import nodes
from suitewise.syntax.nodes import Call, Function, Member, Name, Node, Text
from suitewise.syntax.scopes import unaliased
from suitewise.wordlists import spelled
from suitewise_reports.audit.evidence.effects import Effect, Kind, effect_at
from suitewise_reports.audit.evidence.sleeps import WEBDRIVER_PACKAGES, given_sleeps, is_on_browser

_BY_METHOD = {
    name: kind
    for kind, names in {
        Kind.NAVIGATION: " ".join((*NAVIGATIONS, "navigateTo")),
        # On an unknown object, these four are as likely a collection's or a server's.
        Kind.ACTION: " ".join(ACTIONS - {"clear", "up", "down", "move"})
        + " setValue addValue doubleClick selectByVisibleText selectByAttribute selectByIndex",
        Kind.SESSION: "setStorageState addCookies setCookies",
        Kind.MOCK: "route routeFromHAR routeWebSocket",
        Kind.PAYLOAD: "postData postDataJSON",
        Kind.SCREENSHOT: "screenshot saveScreenshot takeScreenshot",
        Kind.BASELINE: "checkScreen checkElement checkFullPageScreen",
    }.items()
    for name in names.split()
}
_ON_BROWSER = {"url": Kind.NAVIGATION, "mock": Kind.MOCK, "keys": Kind.ACTION}
_WRITES = ("post", "put", "patch", "delete")
_HTTP_PACKAGES = ("axios", "got", "supertest", "superagent", "node-fetch", "graphql-request", "ky")
_SCANNERS = re.compile(r"@axe-core/.*|axe-.*|@evinced/.*|pa11y|accessibility-checker")
_SCANS = re.compile(r"analy[sz]e|checkA11y|getViolations|ev(?:Analyze|Stop)|getCompliance|pa11y")
_IMAGE_DIFFS = ("pixelmatch", "looks-same", "resemblejs", "odiff-bin")
_STORED_KEY = re.compile(r"(?:local|session)Storage\.setItem\(([^,]{1,80}),")
_NAVIGATING_KEY = re.compile(r"\b(?:Tab|Escape|Arrow(?:Up|Down|Left|Right))\b")
_HOST = re.compile(r"https?://([\w.-]+)")
# The application's own pages, scripts and styles, unless the pattern names another host.
_OWN_FILE = re.compile(
    r"(?!.*(?://(?!local|127)|\.(?:com|net|io)\b)).*\.(?:html|m?[jt]sx?|css)\W*$"
)
_NEARBY_BYTES = 400
_SCRIPT_BYTES = 2000
PHONE_WIDTH = 820


def call_effects(file: SuiteFile) -> Iterator[Effect]:
    yield from given_sleeps(file)
    for call in file.calls:
        # Half of all calls only build a locator or belong to an assertion.
        if type(file.callee(call)) not in (ExpectApi, Expectation) and not (
            call.name in FINDERS and file.api(call)
        ):
            yield from _effects(file, call)
    for each in file.module.contents.bindings:
        if each.name == "isMobile":
            yield from (effect_at(Kind.TOUCH, file, read) for read in each.reads)


def _effects(file: SuiteFile, call: Call) -> Iterator[Effect]:
    callee, api, name = file.callee(call), file.api(call), call.name
    package = callee.package if isinstance(callee, External) else None
    is_driver = api is not None or callee is UNKNOWN or package in WEBDRIVER_PACKAGES
    kind = _BY_METHOD.get(name) if is_driver and call.receiver else None
    if api and api.kind is StepKind.ACTION:
        kind = Kind.ACTION
    elif is_on_browser(file, call):
        kind = kind or _ON_BROWSER.get(name)
    if kind and _is_meant(file, call) and not file.in_browser(call):
        given = _literal(file, call.args[0]) if call.args and kind is not Kind.ACTION else ""
        yield effect_at(kind, file, call, given)
    if name == "tap" and kind:
        yield effect_at(Kind.TOUCH, file, call)
    if name == "launch" and isinstance(call.receiver, Name):
        yield effect_at(Kind.LAUNCH, file, call, call.receiver.name)
    if name in TYPING:
        yield from _typed(file, call)
    elif wordlists.SIGN_IN.among(name) and (account := _account_given(file, call)):
        yield effect_at(Kind.ACCOUNT, file, call, account)
    if name in ("addInitScript", "evaluate") and _stores_a_session(file, call):
        yield effect_at(Kind.SESSION, file, call)
    if package in _IMAGE_DIFFS and len(call.args) > 1 and is_checked(file, call):
        yield effect_at(Kind.BASELINE, file, call)
    if name in ("press", "keys") and _NAVIGATING_KEY.search(_arguments(file, call)):
        yield effect_at(Kind.KEYBOARD, file, call)
    if _writes(file, call, package):
        yield effect_at(Kind.API_WRITE, file, call)
    if _scans(file, call, package):
        # `checkA11y` throws by itself, and Evinced reports to its own service.
        if name == "checkA11y" or name.startswith("ev") or is_checked(file, call):
            yield effect_at(Kind.ACCESSIBILITY_SCAN, file, call)
    elif callee is UNKNOWN or package is not None:
        yield from _effects_by_name(file, call)
    if package and package in wordlists.VISUAL_PACKAGES and not call.is_new:
        yield effect_at(Kind.HOSTED_BASELINE, file, call)
    if name == "start" and isinstance(call.receiver, Member) and call.receiver.name == "tracing":
        yield effect_at(Kind.TRACE, file, call)
    if name in ("use", "newContext") and call.args:
        if any(map(keeps_a_session, _option(file, call, "storageState"))):
            yield effect_at(Kind.SESSION, file, call)
        if _option(file, call, "recordVideo"):
            yield effect_at(Kind.VIDEO, file, call)
    if _narrows_the_screen(file, call):
        yield effect_at(Kind.SMALL_SCREEN, file, call)
    if kind is Kind.NAVIGATION or (api and api.on("APIRequestContext")):
        host = _HOST.match(str(file.constant(call.args[0]))) if call.args else None
        if host and "example." not in host[1]:
            yield effect_at(Kind.ADDRESS, file, call)
        if host and (provider := wordlists.PROVIDERS.among(host[1])):
            yield effect_at(Kind.PROVIDER, file, call, provider[0].replace(" ", ""))


def keeps_a_session(state: Node | None) -> bool:
    """Whether a value of `storageState` may hold anything. None is one that is not known."""
    if not isinstance(state, nodes.ObjectLiteral):
        return True
    lists = (getattr(item, "value", None) for item in state.items)
    return not all(isinstance(each, nodes.ArrayLiteral) and not each.items for each in lists)


def _option(file: SuiteFile, call: Call, key: str) -> list[Node | None]:
    """What a key of the last argument may come to. None is a value that is given but not known."""
    options = Options(file.resolver, file.module, file.literals(call.args[-1]))
    values = [options.expand(written) for written in options.given(key).found]
    unknown = [None] * any(each.unknown for each in values)
    return [*(written.node for each in values for written in each.found), *unknown]


def _effects_by_name(file: SuiteFile, call: Call) -> Iterator[Effect]:
    """A company's own package often holds these, as `idamPage.login()` or `axeUtils.audit()`."""
    receiver, name = spelled(_name_of(call.receiver)), spelled(call.name)
    if receiver.endswith(" page") and name in wordlists.SIGN_IN:
        yield effect_at(Kind.PASSWORD, file, call, "sign-in")
    if f"{receiver} {name}".strip() in wordlists.ACCESSIBILITY_SCANS:
        yield effect_at(Kind.ACCESSIBILITY_SCAN, file, call)


def _typed(file: SuiteFile, call: Call) -> Iterator[Effect]:
    if not call.args:
        return
    known = file.shared(_typed_inputs).get(call)
    field, value = known[:2] if known else (typed_field(file, call), call.args[-1])
    is_plain = wordlists.PASSWORDS.among(f"{field} {_name_of(value)}")
    # `#pass` is masked as a password, but may be a boarding pass.
    is_short = may_name_a_secret(field) and not names_a_secret(field)
    signs_in = (is_plain or is_short) and _is_near_sign_in(file, call)
    if is_plain or signs_in:
        yield effect_at(Kind.PASSWORD, file, call, "sign-in" if signs_in else "")
    elif wordlists.ACCOUNT_FIELDS.among(field) and (account := _literal(file, value)):
        yield effect_at(Kind.ACCOUNT, file, call, account)


def _typed_inputs(file: SuiteFile) -> dict[Call, Input]:
    return {given.call: given for given in file.all_inputs if given.is_typed}


def _is_near_sign_in(file: SuiteFile, call: Call) -> bool:
    function = call.function
    if function is None:
        return False
    after = Span(call.start, min(function.end, call.end + _NEARBY_BYTES))
    owner = function.owner.name if function.owner else ""
    return bool(wordlists.SIGN_IN.among(f"{owner} {function.name} {file.source.slice(after)}"))


def _account_given(file: SuiteFile, call: Call) -> str:
    """The literal user name among the arguments of something like `loginAs(…)`."""
    for given in file.inputs:
        if given.call is call and spelled(given.name) in wordlists.ACCOUNT_PARAMETERS:
            return _literal(file, given.value)
    pair = literal_sign_in(file, call)
    return pair[0].value if pair else ""


def _literal(file: SuiteFile, node: Node) -> str:
    value = file.constant(node)
    return value if isinstance(value, str) else ""


def _is_meant(file: SuiteFile, call: Call) -> bool:
    """`message.type()` types nothing, most cookies are no session, and a spy is no mock."""
    if call.name in ("route", "mock") and call.args:
        handler = call.arg(1)
        inside = file.calls_within(handler) if isinstance(handler, Function) else ()
        names = {each.name for each in inside}
        is_a_spy = names & {"continue", "fallback"} and not names & {"fulfill", "abort"}
        return not is_a_spy and not _OWN_FILE.match(file.source.slice(call.args[0])[:200])
    if call.name.startswith("postData"):
        return is_checked(file, call)
    if call.name in ("addCookies", "setCookies"):
        start = max(call.start - _NEARBY_BYTES, call.function.start if call.function else 0)
        nearby = file.source.slice(Span(start, call.start)) + _arguments(file, call)
        return bool(wordlists.SIGN_IN.among(nearby) or wordlists.SESSION_KEYS.among(nearby))
    return bool(call.args) or call.name not in TYPING


def _scans(file: SuiteFile, call: Call, package: str | None) -> bool:
    """A builder that is kept in a field may lose its package, which its file still imports."""
    packages = [package] if package else file.module.contents.specifiers * (call.name == "analyze")
    return bool(_SCANS.fullmatch(call.name)) and any(map(_SCANNERS.fullmatch, packages))


def _stores_a_session(file: SuiteFile, call: Call) -> bool:
    script = file.source.slice(Span(call.start, min(call.end, call.start + _SCRIPT_BYTES)))
    return any(map(wordlists.SESSION_KEYS.among, _STORED_KEY.findall(script)))


def _writes(file: SuiteFile, call: Call, package: str | None) -> bool:
    api = file.api(call)
    is_client = package in _HTTP_PACKAGES or (api is not None and api.on("APIRequestContext"))
    if call.name == "fetch" or (is_client and call.name not in _WRITES):
        methods = _option(file, call, "method") if call.args else []
        return any(not isinstance(m, Text) or m.value.lower() in _WRITES for m in methods)
    return is_client


def _narrows_the_screen(file: SuiteFile, call: Call) -> bool:
    given = call.arg(0)
    if given is None:
        return False
    if call.name in ("setViewportSize", "setViewport"):
        if "devices[" in (origin := file.source.slice(unaliased(given))):
            return "Desktop" not in origin
        width = file.constant(given, "width")
    elif call.name == "setWindowSize":
        width = file.constant(given)
    elif call.name in ("use", "newContext", "emulate"):
        if re.search(r"devices\[.(?!Desktop)|isMobile: *true|^.device", _arguments(file, call)):
            return True
        width = file.constant(given, "viewport", "width")
    else:
        return False
    return isinstance(width, float) and width <= PHONE_WIDTH


def _arguments(file: SuiteFile, call: Call) -> str:
    if not call.args:
        return ""
    start = call.args[0].start
    return file.source.slice(Span(start, min(call.end, start + _NEARBY_BYTES)))


def _name_of(node: Node | None) -> str:
    return node.name if isinstance(node, Name | Member) else ""
