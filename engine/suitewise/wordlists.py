"""Every list of words by which suitewise guesses what a name, a title or a comment means.

A name may soften or silence a finding, or raise a heuristic warning. It never makes an error.
Each list has a case that fails without it: see `tests/engine/test_wordlists.py`.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from suitewise.patterns import pattern

_WORD = pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_REGEX_SIGNS = frozenset(".*+?([\\")


def words(name: str) -> list[str]:
    """The words of a name: `verifyURLPath` is verify, url and path."""
    return [word.lower() for word in _WORD.findall(name)]


def spelled(text: str) -> str:
    """The words of a text with blanks between: `verifyTotal` and `verify-total` are the same."""
    return " ".join(words(text))


class Words:
    """Recognises names by a list. Blanks part its entries, each a word or a regular expression."""

    def __init__(self, entries: str) -> None:
        self.entries = entries.split()

    def __contains__(self, name: str) -> bool:
        """Whether the whole name is on the list, in this very case."""
        plain = self._plain
        return name in plain if plain is not None else bool(self._exact.fullmatch(name))

    def search(self, text: str) -> re.Match[str] | None:
        """The first entry anywhere in a text, in any case and also inside a word."""
        return self._anywhere.search(text)

    def search_all(self, text: str) -> Iterator[re.Match[str]]:
        return self._anywhere.finditer(text)

    def among(self, name: str) -> re.Match[str] | None:
        """The first entry that is whole words of `spelled(name)`."""
        return self._whole.search(spelled(name))

    def begins(self, name: str) -> bool:
        return self._whole.match(spelled(name)) is not None

    @property
    def regex(self) -> str:
        return f"(?:{'|'.join(self.entries) or '(?!)'})"

    @cached_property
    def _plain(self) -> frozenset[str] | None:
        # Most lists need no regular expression, and compiling one shows in the hook's time.
        return frozenset(self.entries) if _REGEX_SIGNS.isdisjoint("".join(self.entries)) else None

    @cached_property
    def _exact(self) -> re.Pattern[str]:
        return re.compile(self.regex)

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile(self.regex, re.IGNORECASE)

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return re.compile(rf"\b{self.regex}\b")


# Whose code a file is

OTHER_TOOLS = Words(
    """vitest(?:/.*)? @vitest/.* @jest/.* jest node:test bun:test mocha ava jasmine uvu tape?
    cypress puppeteer.* @wdio/.* webdriverio selenium-webdriver testcafe @testing-library/.*
    k6(?:/.*)? codeceptjs @codeceptjs/.* nightwatch protractor"""
)
OTHER_TOOLS_GLOBALS = Words("describe it test jest vi cy Cypress actor Scenario")
APPLICATION_PACKAGES = Words("(?:react|preact|vue|svelte|solid-js|next|@angular)(?:[/-].*)?")
APPLICATION_FOLDERS = Words("src app")
# A `testDir` of one of these names holds the application too.
SOURCE_FOLDERS = Words("src app apps lib libs packages")
SUITE_FOLDERS = Words("e2e playwright tests? qa automation page[-_]?objects? poms?")

# What a test or a config is for

SETUP = Words("set-?up tear-?down")
BASE_CONFIGS = Words("base shared common")
LOCAL_CONFIGS = Words("local watch debug")
REFUSALS = Words(
    r"""invalid wrong incorrect reject refus duplicate already existing mismatch too\sshort weak
    unknown unauthori expired \bbad\b \bfails?\b cannot can't not\smatch"""
)

# What a call does, where its code is out of sight

CHECKING = Words("expect assert verify check should validate")
ASSERTION_PACKAGES = Words("assert assert/strict chai expect")
# These hand a snapshot to a service that compares it with a baseline.
VISUAL_PACKAGES = Words(
    """@percy/.* @argos-ci/.* @chromatic-com/.* @applitools/.* happo.* @saucelabs/visual.*
    @lambdatest/playwright-driver playwright-lighthouse"""
)
SLEEPING = Words("sleep wait delay pause timeout")
SLEEP_PACKAGES = Words("delay sleep-promise")
LOGGERS = Words("console logger log")
STANDARD_GLOBALS = Words(
    r"""[A-Z]\w* console process require import fetch document window performance crypto globalThis
    (?:set|clear)(?:Timeout|Interval|Immediate) parse(?:Int|Float) (?:en|de)codeURI\w* is\w+ atob
    btoa structuredClone queueMicrotask localStorage sessionStorage navigator __dirname"""
)
STANDARD_METHODS = Words(
    """at charAt concat endsWith entries every filter find findIndex flat flatMap forEach get
    getTime has includes indexOf join keys lastIndexOf map match matchAll padEnd padStart pop push
    reduce repeat replace replaceAll reverse set shift slice some sort splice split startsWith
    substring substr test toFixed toISOString toLocaleString toLowerCase toString toUpperCase trim
    trimEnd trimStart unshift values then catch finally json text"""
)
# The page has these of its own, so a function that is sent there finds something.
BROWSER_GLOBALS = Words(
    """window document navigator location history screen console performance crypto fetch
    localStorage sessionStorage indexedDB URL URLSearchParams Blob File FormData Headers Request
    Response Event WebSocket Worker TextEncoder TextDecoder AbortController Date Promise setTimeout
    setInterval $ jQuery"""
)
CONVERSIONS = Words("trim toLowerCase toUpperCase Number parseInt parseFloat")
TIDYING = Words("close dispose screenshot")
ANSWERING_A_REQUEST = Words("fulfill continue fallback abort writeHead end")
COLLECTING = Words("push concat read next")
CHANGING_A_COLLECTION = Words("push unshift add set splice delete")
RECORDING_A_FAILURE = Words("push add set reject exit fail skip fixme abort")
WAITING = Words("wait settled? try maybe")

# Records in the application

CREATING = Words(r"create seed insert provision register sign\s?up invite")
NO_RECORD = Words(
    """pages? context browser client driver server mock stub locator fixtures? dir directory temp
    stream spy form button dialog modal helpers? routes? state"""
)
NO_CHANGE = Words("search query graphql reset clear clean delete")
SESSIONS = Words("log.?[io]n sign.?in auth token session")
SIGN_IN = Words(
    r"log(?:s|ged|ging)?\s?(?:in|on) sign(?:s|ed|ing)?\s?in authenticat\w+",
)
IDENTITIES = Words("e.?mail user.?name")
SUBMITTING_A_NEW_RECORD = Words("creat regist sign.?up invite add.?(?:user|member|customer)")

# Secrets

SECRETS = Words("pass(?:word|wd|phrase|code) pwd secret token api.?key authorization")
# After a secret's word, these make a name that holds none: `passwordLabel`.
ABOUT_A_SECRET = Words(
    """label selector locator button message error text title hint url path type name id policy
    placeholder field input link icon file tab page state action description prefix count"""
)
PLAINLY_WRONG = Words(
    """wrong invalid incorrect bad fake dummy bogus mismatch different short weak expired mock nope
    not.?(?:a|the|my|valid|real) placeholder example x{4}"""
)

# Comments and notes

LINTERS = Words("eslint suitewise qaiq prettier biome oxlint")
NO_REASON = Words("todo fixme fix skip(?:ped)?")
NO_TICKET = Words("WAIT LOC ISO ASR CI HLT SUP QLT RUN POL UTF SHA TC")
DOCUMENTATION = Words(r"@example ``` \b(?:example|usage)s?\b:?\s*(?:\n|$)")
LAYOUT = Words(
    r"""layout geometr align spacing cent(?:e?r|ring) position wrapping padding margin \bbounds\b
    \bwidths?\b \bheights?\b \bsizes?\sonly"""
)
LOWER_LEVELS = Words("unit gtk component integration api contract jest vitest")
VAGUE = Words(
    """a an the this that it its is are of in by and all already also fully just only some
    something any many several other others another existing similar bigger larger longer else
    elsewhere one ones test tests scenario scenarios spec specs suite suites coverage no nothing"""
)
