"""Every list of words by which suitewise guesses what a name, a title or a comment means.

A name may soften or silence a finding, or raise a heuristic warning: see docs/architecture.md.
What a language or a library fixes, such as the names of its methods, stays with its reader.
Each list has a case that fails without it: see `tests/engine/test_wordlists.py`.
"""

import re
from functools import cached_property, lru_cache

from suitewise.patterns import pattern

_WORD = pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LONG_TEXT = 300
_REGEX_SIGNS = frozenset(".*+?([\\")


def words(name: str) -> list[str]:
    """The words of a name: `verifyURLPath` is verify, url and path."""
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=4096)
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

    def starts_in(self, text: str) -> list[int]:
        """Where entries begin, in this very case. On a long text, far quicker than `search`."""
        if len(text) < _LONG_TEXT and not self._exact.search(text):
            return []
        return [found.start() for entry in self._each for found in entry.finditer(text)]

    def among(self, name: str) -> re.Match[str] | None:
        """The first entry that is whole words of `spelled(name)`."""
        return self._whole.search(spelled(name))

    def among_spelled(self, text: str) -> re.Match[str] | None:
        """The same for a text that `spelled` gave."""
        return self._whole.search(text)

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
    def _each(self) -> list[re.Pattern[str]]:
        return [re.compile(entry) for entry in self.entries]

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
    k6(?:/.*)? expect-webdriverio codeceptjs @codeceptjs/.* nightwatch protractor"""
)
# Code that imports one of these is not WebdriverIO's, though it uses `$` or `browser`.
NO_WEBDRIVER = Words("vitest @jest/.* node:test @testing-library/.* cypress jquery")
OTHER_TOOLS_GLOBALS = Words("describe it test jest vi cy Cypress actor Scenario")
APPLICATION_PACKAGES = Words("(?:react|preact|vue|svelte|solid-js|next|@angular)(?:[/-].*)?")
APPLICATION_FOLDERS = Words("src app")
# A `testDir` of one of these names holds the application too.
SOURCE_FOLDERS = Words("src app apps lib libs packages")
# What is built into these has its source in `src`.
BUILD_FOLDERS = Words("dist build lib out")
TOOL_FOLDERS = Words("scripts tools bin")
SUITE_FOLDERS = Words("e2e playwright tests? qa automation page[-_]?objects? poms?")
TEST_FOLDERS = Words("tests? __tests__ specs? e2e playwright scenarios")
MOCKS = Words("mocks? mocked stubs? fakes?")
BASELINE_FOLDERS = Words("snapshots __screenshots__ baseline golden visual")

# What a test or a config is for

SETUP = Words("set-?up tear-?down")
# A project that others depend on, and that is there for them.
PREPARING = Words(r"auth\w* log\s?in sign\s?in seed\w* boot\w* init\w* prep\w* install\w* warm\w*")
BASE_CONFIGS = Words("base shared common")
LOCAL_CONFIGS = Words("local watch debug")
REFUSALS = Words(
    r"""invalid wrong incorrect reject refus duplicate already existing mismatch too\sshort weak
    unknown unauthori expired \bbad\b \bfails?\b cannot can't not\smatch"""
)
PLACEHOLDERS = Words(
    r"""(?:an?\s|this\sis\sa\s)?(?:dummy|placeholder)(?:\s(?:test|scenario|feature|spec)\b.*|\s\d+)?
    (?:todo|tbd|wip|test|untitled|lorem\sipsum.*)(?:\s\d+)?"""
)
# `@skip(browserName="firefox")` and `@skip-on-mobile` hold only sometimes.
SKIP_TAGS = Words("@skip(?:ped)? @fixme @ignored? @wip @disabled @pending")
LIVE_SERVICE_TAGS = Words(r"@(?!in)\w+?[-_]?dependent @external\b.* @third-?party\b.*")
DEVICE_PRESETS = Words("mobile phone tablet")

# What a test is about

FAILURES = Words(
    r"""invalid errors? fail\w* reject\w* refus\w* den(?:y|ied|ies) declin\w* wrong incorrect
    unauthori[sz]ed unauthenticated forbidden cannot can\st negative missing expired locked
    blocked prevent\w* unable (?:is|are)\srequired required\sfields? unknown malformed unavailable
    out\sof\sstock insufficient throws? disallow\w* offline 40[0-9] 42[29] 50[0-4] non\s?existent
    (?:not|t)\s(?:be\s)?(?:able|allow\w*|permit\w*|possible|found|exist|match|accept\w*)
    no\s(?:access|permissions?|results?|match\w*)
    without\s(?:auth\w+|permissions?|signing|logging)"""
)
EDGES = Words(
    r"""limits? max min maximum minimum (?<!error\s)boundar\w+ thresholds? edge empty blank zero
    exceed\w* overflow\w* too long longest large largest duplicates? special unicode whitespace
    twice concurrent\w* last\sitem at\smost at\sleast beyond"""
)
CRITICAL = Words(
    r"""critical smoke blocker p\s0 checkout payments? pay purchase place\s(?:an\s)?order log\s?in
    sign\s?in"""
)
SUMS = Words(
    r"""prices? priced pricing tax taxes vat fees? discounts? subtotal sub\stotal refunds?
    surcharges? (?:order|cart|grand|basket|checkout)\stotals? totals?\s(?:amount|cost|due|price)
    shipping\scosts? account\sbalance"""
)
MONEY = Words(f"{SUMS.regex} coupons? vouchers? invoices? payments? currency")
# These mean money only in a product that is known to handle it.
AMOUNTS = Words("totals? amounts? costs? balance cents charges?")
# Controls and messages that are named after money, but show no sum.
ABOUT_MONEY = Words(
    r"""buttons? btn links? dialog modal forms? tabs? headers? headings? titles? status errors?
    section page\sview checkbox codes? names? count length url rows? grid list methods? banner
    search country spinners? loaders? loading icons?"""
)
COMPLIANCE = Words(
    r"""compliance regulatory disclaimers? legal gdpr prop\s65 hazmat age\srestrict\w*
    terms\sand\sconditions"""
)
ABOUT_SIGN_IN = Words(
    r"""log(?:s|ging)?\s?(?:in|on|out) sign(?:s|ing)?\s?(?:in|out|up) auth authentication passwords?
    sessions? credentials? regist\w+ mfa sso oidc"""
)
MOBILE = Words(r"mobile i\s?phone android tablet i\s?pad pixel\s\d galaxy")
ACCESSIBILITY = Words(r"a\s11\sy accessib\w+ axe wcag evinced")
KEYBOARD = Words("keyboard keys? shortcuts? focus escape")
OVERLAYS = Words("modals? dialogs?")
PROVIDERS = Words(
    r"""pay\s?pal stripe adyen braintree klarna afterpay affirm fed\s?ex usps dhl avalara twilio
    sendgrid mailgun recaptcha"""
)
MISSPELLED = Words(
    """sucess sucessful sucessfully succesful succesfully successfull recieve recieved seperate
    occured verfiy verfy vaild invaild shoud shoudl sould chekout checkot pasword passowrd prodcut
    porduct adress availabe avaliable dispaly dispalyed diplayed mesage messsage quantiy untill
    teh wiht accout naviagte submited cancle paymnet scenerio catagory existant visable"""
)

# What a call does, where its code is out of sight

CHECKING = Words("expect assert verify check should validate")
ASSERTION_PACKAGES = Words("assert assert/strict chai expect")
# These hand a snapshot to a service that compares it with a baseline.
VISUAL_PACKAGES = Words(
    """@percy/.* @argos-ci/.* @chromatic-com/.* @applitools/.* happo.* @saucelabs/visual.*
    @lambdatest/playwright-driver"""
)
JUDGING_PACKAGES = Words(f"{VISUAL_PACKAGES.regex} playwright-lighthouse")
# Code with one of these, in this very case, may check something.
MAY_ASSERT = Words("assert expect [vV]erify [cC]heck[A-Z] should[A-Z]")
ACCESSIBILITY_SCANS = Words(
    r"""(?:axe|a\s11\sy|accessibility)(?:\s\w+)?\s(?:audit|analy[sz]e|scan|check|run)
    (?:\w+\s)?(?:audit|scan|check|run)\s(?:axe|a\s11\sy|accessibility)"""
)
PAUSING = Words("sleep wait delay pause")
SLEEPING = Words(f"{PAUSING.regex} timeout")
STARTING = Words("play playback start resume record")
STOPPING = Words("pause playback stop")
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
CLEARING_AWAY = Words(
    r"""clean\s?up tear\s?down
    (?:close|dismiss|accept|hide)(?:\s\w+)?\s(?:toast|notification|snackbar|banner|cookie)s?"""
)
# What may fail without harm, as there may be nothing to do.
CHORES = Words(f"{CLEARING_AWAY.regex} dismiss")
TIDYING = Words("close dispose screenshot unroute unrouteAll off removeListener")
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
ACCOUNT_FIELDS = Words(rf"{IDENTITIES.regex} user\sid login")
ACCOUNT_PARAMETERS = Words(f"{IDENTITIES.regex} user login account")
SUBMITTING_A_NEW_RECORD = Words("creat regist sign.?up invite add.?(?:user|member|customer)")

# What a step says that it does

OUTCOMES = Words("should see expect verify assert is are")
CLEAN_UP = Words(
    r"clean\w* tear\s?down delete[sd]? remove[sd]? clears? resets? empt(?:y|ies) purge"
)
# To clear one of these leaves no data behind.
VIEW_STATE = Words("filters? search fields? inputs? selection")
GOING = Words(r"go(?:es)?\sto opens? visits? navigates?\sto am\son")
WAITING_A_WHILE = Words("waits? sleeps? pauses?")
BEFORE_AN_ACCOUNT = Words(f"as with user {IDENTITIES.regex}")
BASKETS = Words("cart basket bag")

# What an element or a helper is for

SUBMITTING = Words(
    r"save submit create delete confirm publish update register log\s?in sign\s?(?:in|up)"
)
NOT_SUBMITTING = Words(
    rf"""link tab switch checkbox radio cancel menu toggle input field textbox
    (?:close|dismiss|open|show)\s{SUBMITTING.regex}"""
)
LOADING = Words("loading loader spinner progress(?:bar)? skeleton busy overlay splash")
BY_A_PERSON = Words(
    r"""manual(?:ly)? by\shand yourself human (?:re|h)?captchas? otp mfa 2\sfa two\sfactor
    qr\scode (?:verification|sms)\scode"""
)
SPEED = Words(r"immediate(?:ly)? instant(?:ly)? quickly fast(?:er)? performance \d+\s?ms")
LEAVING = Words(
    rf"""{CLEAN_UP.regex} close cancel dismiss escape discard exit leave restore revert
    (?:log|sign)s?\s?out"""
)

# What a step of a pipeline does, where its code is out of sight

TEST_RUNS = Words(r"e2e end-to-end (?:test|run)[:_-](?:playwright|pw|ui)\b")
NO_TEST_RUN = Words(r"install lint build check report format merge \bci\b \blogs?\b \bdown\b")
PUBLISHING = Words("upload publish junit test-report allure gh-pages ctrf")
PUBLISHING_ONLY_RESULTS = Words("junit test-?report test-?results ctrf")
# These fail the job, or can, when the results that they publish hold a failure.
JUDGING_ACTIONS = Words("junit test-report test-result analytics-uploader alls-green ctrf")
PAGE_REPORTERS = Words("html blob allure monocart currents report-?portal timeline")
REPORT_FOLDERS = Words(r"(?:playwright|blob|allure|cucumber|html)-re test-results traces?\b")

# Secrets

PASSWORDS = Words("pass(?:word|wd|phrase|code) pwd")
SECRETS = Words(f"{PASSWORDS.regex} secret token api.?key authorization")
# These make a token a credential, whatever it looks like.
GIVING_ACCESS = Words(r"api access auth\w* bearer refresh session login admin user bot csrf jwt")
# As a name's last word these are masked, but too unsure to report: `PW_WORKERS` is Playwright's.
SHORT_FOR_PASSWORD = Words("pw pass psw pswd")
# The scan quotes no line with one of these.
NEAR_A_SECRET = Words(
    r"""\bpass\b passw \bpin\b credential bearer auth log_?in sign_?in
    (?:access|private|signing)[-_]?key"""
)
# `id-token: write`, `password: 'valid'`.
NO_SECRET = Words("valid correct read write none true false")
# The name of a cookie or a stored item that keeps a user signed in.
SESSION_KEYS = Words("sessions? sid tokens? auth jwt")
# After a secret's word, these make a name that holds none: `passwordLabel`.
ABOUT_A_SECRET = Words(
    """label selector locator button message error text title hint url path type name id policy
    placeholder field input link icon file tab page state action description prefix count
    names ids types labels urls uri endpoints? headers? env variables? var param encoding algorithm
    alg format scheme method mode strategy provider kind length strength pattern regex rules? ttl
    expir(?:y|es|ation) lifetime scopes? status issuer audience suffix version source location
    enabled required visibility symbol amounts? balances? prices? supply decimals"""
)
PLAINLY_WRONG = Words(
    """wrong invalid incorrect bad fake dummy bogus mismatch different short weak expired mock nope
    not.?(?:a|the|my|valid|real) placeholder example x{4}"""
)
# A value of nothing but these and a secret's word is no real one: `my-test-token`.
MADE_UP = Words(
    r"""test(?:ing)? my your some any a the new old other sample demo stub foo bar baz abc xyz here
    value string change\s?me redacted todo none null undefined true false bearer"""
)
# Beside a password, these show that its account is new or does not exist.
NO_REAL_ACCOUNT = Words(r"@example\. non.?exist regist sign.?up (?:create|new).?(?:user|account)")

# Comments and notes

FIXES = Words(r"(?:bug|hot)?\s?fix(?:e[sd])?")
LINTERS = Words("eslint suitewise qaiq prettier biome oxlint")
NO_REASON = Words("todo fixme fix skip(?:ped)?")
NO_TICKET = Words("WAIT LOC ISO ASR CI HLT SUP QLT RUN POL UTF SHA TC")
BASELINES = Words("snapshots visual-baseline screenshots baselines?")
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

# The scan of a repository, in any language

TEST_CODE_FOLDERS = Words(
    r"""tests? specs? __(?:tests?|mocks|fixtures)__ e2e testdata fixtures? benches cypress
    fuzz_targets
    (?:unit|integration|e2e|functional|acceptance)[-_]?tests?
    (?:.+[-_])?test[-_]?(?:support|utils?|helpers?) .+\.(?:unit|integration|functional)?tests"""
)
SIDE_FOLDERS = Words(r"docs? examples? samples? demos? scripts tools hack benchmarks buildsrc \..+")
VENDORED_FOLDERS = Words("_?vendor(?:ed|s)? (?:third|3rd)[-_]?party wwwroot/lib")
SNAPSHOT_FOLDERS = Words("__snapshots__ (?:.*-)?snapshots goldens? approved")
DATA_FOLDERS = Words("test[-_]?data (?:__)?fixtures?(?:__)? cassettes")
BENCHMARK_FOLDERS = Words("benches benchmarks? jmh")
E2E_PLACES = Words("e2e end[-_]?to[-_]?end acceptance")
INTEGRATION_PLACES = Words("integration functional")
# A script of package.json with one of these is named after the tests, but is no run of them.
SIDE_SCRIPTS = Words(r"watch debug (?<![a-z])ui\b open report update install setup lint type clean")
SLOW_SCRIPTS = Words("e2e integration playwright cypress")
ASSERTING_NAMES = Words(
    """_*[aA]ssert.* _*[eE]xpect.* _*[vV]erify.* _*[cC]heck.* _*[sS]hould.* _*[mM]ust.*
    Equal statusCode"""
)
SIGN_IN_PATHS = Words(r"log\s?in sign\s?in o?\s?auth authenticat\w+ passwords? sso saml")
PAYMENT_PATHS = Words("payments? billing stripe paypal refunds?")
ERROR_TITLES = Words("fail error invalid reject refuse throw raise panic")
ONLY_RUNS = Words(
    r"""(?:not?|n'?t|without|never)[\s_]?(?:throw|crash|raise|panic|error|exception)
    does[\s_]?nothing"""
)
KNOWN_FAULTS = Words(r"\bbug \bbroken \bfail(?:s|ing) \bincorrect \bwrong \bregression \bcrash")
FLAKINESS = Words("flak[ey] intermittent sporadic unstable non-?deterministic")
