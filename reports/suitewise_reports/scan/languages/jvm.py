"""What Java, Kotlin and Scala share: JUnit, TestNG and the platform's libraries."""

from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages.table import Row, is_in_class
from suitewise_reports.scan.outline import Declaration, Outline

_TEST_MARKS = (
    *("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"),
    *("Property", "FuzzTest", "CartesianTest", "RetryingTest"),
)
# Case matters: Latest.java is no test.
TEST_NAME = r".*(Tests?|TestCase|[a-z0-9]IT)|Test[A-Z].*"


TEST_HINT = rb"(?m)^[ \t]*+@(?:Parameterized)?Test\b"


def annotated_tests(outline: Outline, path: str) -> list[Declaration]:
    return [f for f in outline.declared("function") if f.is_marked(*_TEST_MARKS) and is_in_class(f)]


FRAMEWORKS = {
    "junit5": r"org\.junit\.jupiter\b",
    "junit4": r"org\.junit\.(?!jupiter|platform)",
    "junit3": r"junit\.framework\b",
    "testng": r"org\.testng\b",
    "assertj": r"org\.assertj\b",
    "hamcrest": r"org\.hamcrest\b",
    "mockito": r"org\.mockito\b",
    "jqwik": r"net\.jqwik\b",
    "spring-test": r"org\.springframework\.(boot\.)?test\b",
    "selenium": r"org\.openqa\.selenium\b",
    "playwright": r"com\.microsoft\.playwright\b",
    "cucumber": r"io\.cucumber\b",
}
SIGNALS = (
    Row(S.ASSERTION, r"assert([A-Z]\w*)?\(|^assert|^fail\(|Assert(ions)?\.fail\(|andExpect\w*\("),
    Row(S.ASSERTION, r"^verify\w*\(|(Mockito|Approvals)\.verify\w*\(|(thrown|exception)\.expect\("),
    Row(S.ASSERTION, r"Test@", r"\bexpected(Exceptions)?\s*="),
    Row(S.ERROR_CASE, r"Test@", r"\bexpected(Exceptions)?\s*="),
    Row(S.ERROR_CASE, r"assert(Throws\w*|Fails\w*|ThatThrownBy|That\w*Exception\w*)\(|^catch\(?"),
    Row(S.SNAPSHOT, r"Approvals\.verify\w*\(|to(MatchSnapshot|MatchDisk)\(|paparazzi\.snapshot\("),
    Row(S.MOCK, r"^(mock|spy)(Static)?\(|(Mockito|EasyMock)\.(mock|spy|create\w*Mock)\w*\("),
    Row(S.MOCK, r"(Mock|Spy|Mock(ito)?Bean|SpyBean)@"),
    Row(S.MOCK_SERVER, r"(WireMockServer|MockWebServer|WireMockRule|stubFor)\(|WireMockTest@"),
    Row(S.CONTAINER, r"^org\.testcontainers\..*[(@]"),
    Row(S.PROPERTY, r"Property@"),
    Row(S.FUZZ, r"FuzzTest@|fuzzerTestOneInput\("),
    Row(S.SKIP, r"(Disabled|Ignore)@"),
    Row(S.SKIP, r"Test@", r"\benabled\s*=\s*false"),
    Row(S.CONDITIONAL_SKIP, r"(Dis|En)abled[A-Z]\w+@|assum(e|ing)(True|False|That|NotNull)\("),
    Row(S.FLAKY, r"(Flaky\w*|Retry|RetryingTest|RepeatedIfExceptionsTest)@"),
    Row(S.FLAKY, r"Test@", r"\bretryAnalyzer\s*="),
    Row(S.TIER, r"(Tag|Category|(Small|Medium|Large)Test)@"),
    Row(S.SLEEP, r"(Thread|SystemClock|[A-Z]*SECONDS|MINUTES)\.sleep\(|waitForTimeout\("),
    Row(S.CLOCK, r"System\.currentTimeMillis\(|Calendar\.getInstance\("),
    Row(S.CLOCK, r"(Instant|Local(Date|Time)\w*|(Zoned|Offset)DateTime)\.now\(|^Date\(", r"^\s*$"),
    Row(S.RANDOM, r"(Secure)?Random\(|Faker\(", r"^\s*$"),
    Row(S.RANDOM, r"Math\.random\(|UUID\.randomUUID\(|ThreadLocalRandom\.current\("),
    Row(S.RANDOM, r"Random\.next\w+\(|RandomStringUtils\.\w+\("),
    Row(
        S.NETWORK, r"^Socket\(|Source\.fromURL\(|(restTemplate|httpClient)\.(?![sg]et[A-EG-Z])\w+\("
    ),
    Row(S.FRAMEWORK, r"(SpringBoot|Web(Mvc|Flux)|Data\w+|Quarkus|Micronaut|HiltAndroid)Test@"),
    Row(S.FRAMEWORK, r"ContextConfiguration@"),
    Row(S.LOADER, r"ServiceLoader\.load\(|Class\.forName\("),
    Row(S.SHARED_STATE, r"System\.set(Property|Out|Err)\(|(Locale|TimeZone)\.setDefault\("),
    Row(S.SHARED_STATE, r"(FixMethodOrder|TestMethodOrder)@"),
    Row(S.LAUNCH, r"ProcessBuilder\("),
    Row(S.PERSISTENCE, r"executeUpdate\(|jdbcTemplate\.(update|batchUpdate|execute)\("),
    Row(
        S.PERSISTENCE, r"entityManager\.(persist|merge|remove)\(|[Rr]epository\.(save|delete)\w*\("
    ),
    Row(S.PERSISTENCE, r"Files\.(write\w*|newBufferedWriter|newOutputStream)\("),
    Row(S.PERSISTENCE, r"(FileOutputStream|FileWriter)\("),
)
