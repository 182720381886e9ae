"""What Java, Kotlin and Scala share: JUnit, TestNG and the platform's libraries."""

from suitewise_reports.scan.languages.table import is_in_class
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


FRAMEWORKS = r"""junit5=org\.junit\.jupiter\b junit4=org\.junit\.(?!jupiter|platform)
    junit3=junit\.framework\b testng=org\.testng\b assertj=org\.assertj\b
    hamcrest=org\.hamcrest\b mockito=org\.mockito\b jqwik=net\.jqwik\b
    spring-test=org\.springframework\.(boot\.)?test\b
    selenium=org\.openqa\.selenium\b playwright=com\.microsoft\.playwright\b
    cucumber=io\.cucumber\b"""
SIGNALS = r"""
ASSERTION    assert([A-Z]\w*)?\(|^assert|^fail\(|Assert(ions)?\.fail\(|andExpect\w*\(|^verify\w*\(
ASSERTION    (Mockito|Approvals)\.verify\w*\(|(thrown|exception)\.expect\(
ASSERTION    Test@  \bexpected(Exceptions)?\s*=
ERROR_CASE   assert(Throws\w*|Fails\w*|ThatThrownBy|That\w*Exception\w*)\(|^catch\(?
ERROR_CASE   Test@  \bexpected(Exceptions)?\s*=
SNAPSHOT     Approvals\.verify\w*\(|to(MatchSnapshot|MatchDisk)\(|paparazzi\.snapshot\(
MOCK         ^(mock|spy)(Static)?\(|(Mockito|EasyMock)\.(mock|spy|create\w*Mock)\w*\(
MOCK         (Mock|Spy|Mock(ito)?Bean|SpyBean)@
MOCK_SERVER  (WireMockServer|MockWebServer|WireMockRule|stubFor)\(|WireMockTest@
CONTAINER    ^org\.testcontainers\..*[(@]
PROPERTY     Property@
FUZZ         FuzzTest@|fuzzerTestOneInput\(
SKIP         (Disabled|Ignore)@
SKIP         Test@  \benabled\s*=\s*false
CONDITIONAL_SKIP (Dis|En)abled[A-Z]\w+@|assum(e|ing)(True|False|That|NotNull)\(
FLAKY        (Flaky\w*|Retry|RetryingTest|RepeatedIfExceptionsTest)@
FLAKY        Test@  \bretryAnalyzer\s*=
TIER         (Tag|Category|(Small|Medium|Large)Test)@
SLEEP        (Thread|SystemClock|[A-Z]*SECONDS|MINUTES)\.sleep\(|waitForTimeout\(
CLOCK        System\.currentTimeMillis\(|Calendar\.getInstance\(
CLOCK        (Instant|Local(Date|Time)\w*|(Zoned|Offset)DateTime)\.now\(|^Date\(  ^\s*$
RANDOM       Math\.random\(|UUID\.randomUUID\(|ThreadLocalRandom\.current\(|Random\.next\w+\(
RANDOM       RandomStringUtils\.\w+\(
RANDOM       (Secure)?Random\(|Faker\(  ^\s*$
NETWORK      ^Socket\(|Source\.fromURL\(|(restTemplate|httpClient)\.(?![sg]et[A-EG-Z])\w+\(
FRAMEWORK    (SpringBoot|Web(Mvc|Flux)|Data\w+|Quarkus|Micronaut|HiltAndroid)Test@
FRAMEWORK    ContextConfiguration@
LOADER       ServiceLoader\.load\(|Class\.forName\(
SHARED_STATE System\.set(Property|Out|Err)\(|(Locale|TimeZone)\.setDefault\(
SHARED_STATE (FixMethodOrder|TestMethodOrder)@
LAUNCH       ProcessBuilder\(
PERSISTENCE  executeUpdate\(|jdbcTemplate\.(update|batchUpdate|execute)\(
PERSISTENCE  entityManager\.(persist|merge|remove)\(|[Rr]epository\.(save|delete)\w*\(
PERSISTENCE  Files\.(write\w*|newBufferedWriter|newOutputStream)\(|(FileOutputStream|FileWriter)\(
"""
