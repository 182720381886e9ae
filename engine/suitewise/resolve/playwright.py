"""Playwright's own objects: the package, its interfaces, `test` and `expect`."""

from functools import cache

from suitewise.patterns import pattern
from suitewise.resolve import api_table
from suitewise.resolve.values import (
    PLAIN,
    UNKNOWN,
    Api,
    ApiMethod,
    ExpectApi,
    Expectation,
    Items,
    Maybe,
    PlaywrightExport,
    Promise,
    TestApi,
    Value,
    alternatives,
    sides,
)

HOOKS = ("beforeAll", "beforeEach", "afterEach", "afterAll")
# `createBdd(test)` of playwright-bdd is modelled as this member of the test object.
BDD = "createBdd()"

_PACKAGE = pattern(
    r"@playwright/(?:test|experimental-ct-[\w-]+)|playwright(?:/test|-core|-bdd|-extra)?"
    r"|playwright-(?:chromium|firefox|webkit)"
)
_FUNCTIONS = ("mergeTests", "mergeExpects", "defineConfig", "createBdd")
_NEWEST_NAMES = {"ChromiumBrowserContext": "BrowserContext", "MountResult": "Locator"}
_MAX_TEST_PATH = 3


def is_playwright(specifier: str) -> bool:
    return _PACKAGE.fullmatch(specifier) is not None


@cache
def api(name: str) -> Api:
    return Api(name)


PAGE, LOCATOR = api("Page"), api("Locator")


@cache
def from_table(written: str) -> Value:
    if written.endswith("?"):
        return Maybe(from_table(written[:-1]))
    if written.endswith("[]"):
        return Items(from_table(written[:-2]))
    if written.startswith("Promise<"):
        return Promise(from_table(written[len("Promise<") : -1]))
    return api(written) if written in api_table.MEMBERS else PLAIN


def api_member(owner: Api, name: str) -> Value:
    found = owner.members.get(name)
    if found is None:
        written = api_table.MEMBERS[owner.name].get(name)
        if written is None:
            return UNKNOWN
        found = from_table(written.removeprefix("()"))
        if written.startswith("()"):
            found = ApiMethod(owner.name, name, found)
        owner.members[name] = found
    return found


def is_api(value: Value, *names: str) -> bool:
    """Whether the value is for certain of one of these interfaces."""
    return all(
        any(type(side) is Api and side.name in names for side in sides(part))
        for part in alternatives(value)
    )


def event_payload(owner: str, event: str) -> Value:
    return from_table(api_table.EVENTS.get(f"{owner}.{event}", "data"))


def builtin_fixture(name: str) -> Value:
    if name == "playwright":
        return PlaywrightExport()
    if name == "mount":
        return ApiMethod("ComponentFixtures", name, Promise(LOCATOR))
    return from_table(api_table.FIXTURES[name]) if name in api_table.FIXTURES else UNKNOWN


def exported_value(name: str) -> Value:
    if name in ("test", "default", "_baseTest"):
        return TestApi()
    if name == "expect":
        return ExpectApi()
    if name in _FUNCTIONS:
        return PlaywrightExport(name)
    if name == "*":
        return PlaywrightExport()
    if name in api_table.EXPORTS:
        return api(api_table.EXPORTS[name])
    return PLAIN if name in ("devices", "errors") else UNKNOWN


def exported_type(name: str) -> Value:
    name = _NEWEST_NAMES.get(name, name)
    if name == "TestType":
        return TestApi()
    if name == "Expect":
        return ExpectApi()
    return api(name) if name in api_table.MEMBERS else UNKNOWN


def test_member(test: TestApi, name: str) -> Value:
    if not test.path and (name in {"test", "expect", *_FUNCTIONS} or name in api_table.EXPORTS):
        # The package's default export is `test`, and carries the other exports.
        return exported_value(name)
    return TestApi(test.layers, (*test.path, name)) if len(test.path) < _MAX_TEST_PATH else UNKNOWN


def expect_member(expect: ExpectApi, name: str) -> Value:
    if expect.member:
        return PLAIN
    if name == "soft":
        return ExpectApi(True, expect.matchers)
    return ExpectApi(expect.soft, expect.matchers, name)


def expectation_member(expectation: Expectation, name: str) -> Value:
    if expectation.matcher or not name:
        return UNKNOWN
    if name == "not":
        return expectation
    if name in ("resolves", "rejects"):
        return Expectation(expectation.expect, deferred=True)
    return Expectation(expectation.expect, expectation.deferred, name)
