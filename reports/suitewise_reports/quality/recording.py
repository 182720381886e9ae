"""Records a grading beside its test."""

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file
from suitewise.files.overlay import Overlay
from suitewise.quality.formula import Grades
from suitewise.quality.scenario import ScenarioFile
from suitewise.quality.writing import with_comment_quality, with_header_quality
from suitewise.workspace import Workspace
from suitewise_reports.output.plain import relative_path
from suitewise_reports.quality.corpus import Located, locate, profiles
from suitewise_reports.quality.profile import Profile


def record(workspace: Workspace, given: str, grades: Grades, note: str) -> str:
    """Returns the test's name now: a new comment moves it down. Raises `SuitewiseError`."""
    located = locate(workspace, given)
    document = located.document
    try:
        data = _rewritten(located, grades, note)
        written = _read_back(workspace, located, data)
    except SuitewiseError as error:
        raise SuitewiseError(f"{given}: {error}") from None
    if not written.field or (written.field.grades, written.field.note) != (grades, note):
        raise SuitewiseError(f"{given}: a comment cannot go above this test; give it its own line")
    if data != document.source.raw:
        replace_file(document.path, data)
    if written.line is None:
        return given
    return f"{relative_path(document.path, workspace.root)}:{written.line}"


def read_as(workspace: Workspace, path: str, data: bytes) -> list[Profile]:
    """The tests that the file would hold if these were its bytes. Raises `Unreadable`."""
    files = Overlay(workspace.files)
    files.set_bytes(path, data)
    document = Workspace(workspace.root, workspace.rules.values(), files=files).document(path)
    return profiles(document) if document else []


def _rewritten(located: Located, grades: Grades, note: str) -> bytes:
    document, test, is_exact = located
    if isinstance(document, ScenarioFile):
        return with_header_quality(document, grades, note)
    # Each new comment shifts the lines below it, so an old line number lands in the test before.
    if test.field and not is_exact:
        raise SuitewiseError(
            f"this is inside the test on line {test.line}, which is already scored;"
            " name that line to score it again"
        )
    return with_comment_quality(document, test.line or 1, grades, note)


def _read_back(workspace: Workspace, located: Located, data: bytes) -> Profile:
    before = profiles(located.document)
    after = read_as(workspace, located.document.path, data)
    if [test.sequence for test in before] != [test.sequence for test in after]:
        raise SuitewiseError("a comment here would change the code; give the test its own line")
    return after[[test.line for test in before].index(located.test.line)]
