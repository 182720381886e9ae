"""`suitewise runs` on reports that Playwright really wrote. recording.py says how each was made."""

import gc
import json
import re
import shutil
import tracemalloc

import pytest

from suitewise import Workspace
from suitewise.project import Project
from suitewise.runs import evidence
from suitewise.runs.report_files import read_report
from suitewise_rules import RULES
from tests.engine.runs import recording
from tests.support.command_line import suitewise
from tests.support.project import REPOSITORY, git, init_repository

CART, PAY, PAGE = "tests/cart/cart.spec.ts", "tests/pay.spec.ts", "pages/checkout.ts"
FLAKY = [(CART, 7), (CART, 20), (CART, 30), (CART, 42), (PAY, 7), (PAY, 14)]
STORED = ".suitewise/runs.json"


def runs(root, *reports):
    done = suitewise("runs", "--json", *(f"reports/{name}" for name in reports), cwd=root)
    assert done.code == 0, done
    return done.json


def counts(document):
    return {each["title"]: (each["passes"], each["failures"]) for each in document["tests"]}


def findings(root):
    return Workspace(root, RULES, select=["RUN-104"]).check().findings


def places(root):
    return [(each.path[len(str(root)) + 1 :], each.range.line) for each in findings(root)]


def edit(root, name, old, new):
    text = (root / name).read_text()
    assert old in text
    (root / name).write_text(text.replace(old, new))


@pytest.mark.parametrize(
    "reports",
    [
        "merged.json",
        "shard-1.json shard-2.json",
        "shard-1.xml shard-2.xml",
        "calm.json busy.json",
        "calm.xml busy.xml",
        "calm.xml busy.json",
    ],
)
def test_the_line_that_failed_is_found_in_every_kind_of_report(shop, reports):
    document = runs(shop, *reports.split())
    # For a retry that timed out, JUnit has no stack.
    assert places(shop) == [*FLAKY[:5], (PAY, 11 if "shard-1.xml" in reports else 14)]
    assert counts(document)["cart > adds up"] == (2, 2)
    assert counts(document)["pays"] == (1, 1)
    assert not any(document["read"][key] for key in ("repeated", "outdated", "unmatched"))


def test_a_finding_gives_its_counts_and_leads_into_the_page_object(shop):
    runs(shop, "merged.json", "calm.json")
    adds_up, parcel, _, hook, pays, _ = findings(shop)
    assert adds_up.message.startswith(
        "Failed here in 2 of 6 attempts (desktop, phone), and passed in 4."
    )
    assert parcel.message.startswith("Failed here in 2 of 6 attempts")
    assert hook.message.startswith("`is sent` failed here in 2 of 6")
    assert [(each.path, each.range.line) for each in pays.related] == [(str(shop / PAGE), 9)]


@pytest.mark.parametrize("report", ["merged.json", "merged.xml", "shard-1.xml"])
def test_each_retry_of_a_test_that_always_fails_counts_and_gives_no_finding(shop, report):
    passed, failed = counts(runs(shop, report))["cart > is empty"]
    assert (passed, failed) == (0, 2 if "shard" in report else 4)
    assert {(CART, 11), (CART, 25)}.isdisjoint(places(shop))


def test_the_list_begins_with_the_worst_and_leaves_out_what_did_not_run(shop):
    listed = runs(shop, "merged.json", "calm.json")["tests"]
    assert [each["flakes"] for each in listed] == [2, 2, 2, 2, 1, 1, 0, 0, 0, 0, 0]
    assert listed[0] == {
        "path": CART,
        "line": 5,
        "title": "cart > adds up",
        "attempts": 6,
        "passes": 4,
        "failures": 2,
        "flakes": 2,
        "passesOnRetry": 2,
        "flakyProjects": ["desktop", "phone"],
        "lastFailed": json.loads((shop / "reports/merged.json").read_text())["stats"]["startTime"][
            :10
        ],
        "flakyLines": [{"line": 7, "times": 2}],
    }
    shown = suitewise("runs", cwd=shop).out
    assert shown.startswith("6 of 11 tests flaked in 2 reports.")
    assert re.search(rf"Always failing.*\n.*\n +6 +6 .*{CART}:10 +cart > is empty", shown)


@pytest.mark.parametrize(
    "order",
    [
        "merged.json merged.json",
        "merged.json merged.xml",
        "merged.xml merged.json",
        "merged.json shard-1.json shard-2.json",
        "shard-1.json merged.json shard-2.json",
        "shard-1.xml shard-1.json shard-2.json shard-2.xml",
    ],
)
def test_a_run_counts_once_in_whichever_forms_it_comes(shop, order):
    once = counts(runs(shop, "merged.json"))
    assert suitewise("runs", "--clear", cwd=shop).out.startswith("No reports are counted.")
    for report in order.split():
        document = runs(shop, report)
    assert counts(document) == once


def test_junit_that_hides_its_retries_is_said_to(shop):
    assert "includeRetries" in runs(shop, "merged.xml")["notMeasured"][-1]
    assert "includeRetries" not in str(runs(shop, "merged.json")["notMeasured"])


@pytest.mark.parametrize("report", ["busy.json", "busy.xml"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: (
            f"\n> shop@1.0.0 test\n[dotenv] {{ quiet: true }}\n{text}\nnpm error 1".encode()
        ),
    ],
)
def test_a_report_as_a_shell_saves_it_is_the_same_report(shop, report, save):
    (shop / "reports/saved.log").write_bytes(save((shop / "reports" / report).read_text()))
    runs(shop, "calm.json", "saved.log")
    assert places(shop) == FLAKY
    assert runs(shop, report)["read"]["repeated"] == 1


@pytest.mark.parametrize("report", ["busy.json", "busy.xml"])
@pytest.mark.parametrize("place", ["D:\\a\\my shop (2)", "file:///D:/a/my%20shop"])
def test_paths_from_windows(shop, report, place):
    """Playwright writes `file` and `rootDir` with `/` everywhere, but not stacks and class names."""
    slash = "/" if place.startswith("file:") else "\\"
    escape = (lambda text: json.dumps(text)[1:-1]) if report.endswith("json") else str
    text = (
        (shop / "reports" / report)
        .read_text()
        .replace(f'"rootDir": "{recording.ELSEWHERE}', '"rootDir": "D:/a/shop')
    )
    text = re.sub(
        f"{recording.ELSEWHERE}([\\w/.]*)", lambda m: escape(place + m[1].replace("/", slash)), text
    )
    (shop / "reports" / report).write_text(text.replace('name="cart/', 'name="cart\\'))
    runs(shop, "calm.json", report)
    assert places(shop) == FLAKY


def test_in_a_monorepo_each_report_goes_to_its_own_package(shop, tmp_path):
    root = init_repository(tmp_path / "mono")
    for name in ("admin", "shop"):
        shutil.copytree(recording.SHOP, root / "apps" / name)
    assert suitewise("runs", shop / "reports/merged.json", cwd=root).code == 0
    assert places(root) == [(f"apps/shop/{path}", line) for path, line in FLAKY]
    shutil.copy(shop / "reports/shard-1.xml", root / "apps/admin")
    assert suitewise("runs", "apps/admin/shard-1.xml", cwd=root).code == 0
    assert (f"apps/admin/{PAY}", 7) in places(root)
    suitewise("runs", "--clear", cwd=root / "apps/admin/tests")
    assert places(root) == [(f"apps/shop/{path}", line) for path, line in FLAKY]


MENDS = [
    (PAY, "  await new Checkout", "  await page.getByText('Pay').waitFor();\n  await new Checkout"),
    (PAGE, "    await this.page\n", "    await this.page.waitForURL('/');\n    await this.page\n"),
    (PAGE, "timeout: 5000", "timeout: 9000"),
]


@pytest.mark.parametrize("mend", MENDS)
def test_counts_lapse_when_the_steps_change_and_come_back_with_them(shop, mend):
    runs(shop, "merged.json")
    edit(shop, *mend)
    assert places(shop) == [*FLAKY[:4], (PAY, 14 + (mend[0] == PAY))]
    assert counts(runs(shop, "calm.json"))["pays"] == (1, 0)
    edit(shop, mend[0], mend[2], mend[1])
    assert places(shop) == FLAKY


@pytest.mark.parametrize("reports", ["calm.json busy.json", "calm.xml busy.xml"])
def test_a_failure_that_quotes_older_code_is_left_out(shop, reports):
    edit(shop, *MENDS[2])
    assert runs(shop, *reports.split())["read"]["outdated"] == 1
    assert places(shop) == [each for each in FLAKY if each != (PAY, 7)]


@pytest.mark.parametrize("mend", MENDS)
def test_a_report_from_ci_is_compared_with_the_commit_that_it_names(shop, mend):
    git(init_repository(shop), "add", "-A")
    git(shop, "commit", "-m", "Add the shop")
    report = json.loads((shop / "reports/merged.json").read_text())
    report["config"]["metadata"]["ci"] = {
        "commitHash": git(shop, "rev-parse", "HEAD").stdout.strip()
    }
    (shop / "reports/merged.json").write_text(json.dumps(report))
    edit(shop, *mend)
    assert "pays" not in counts(runs(shop, "merged.json"))
    assert places(shop) == [*FLAKY[:4], (PAY, 14 + (mend[0] == PAY))]


@pytest.mark.parametrize("reports", ["calm.json busy.json", "calm.xml busy.xml"])
@pytest.mark.parametrize("is_read_first", [True, False])
def test_code_that_only_moved_keeps_its_findings(shop, reports, is_read_first):
    if is_read_first:
        runs(shop, *reports.split())
    for name in (CART, PAY, PAGE):
        (shop / name).write_text("// Moved.\n" * 9 + (shop / name).read_text().replace("'", '"'))
    runs(shop, *reports.split())
    assert places(shop) == [(path, line + 9) for path, line in FLAKY]


def test_a_failure_with_no_stack_stands_on_the_title(shop):
    report = json.loads((shop / "reports/merged.json").read_text())
    timed_out = report["suites"][1]["specs"][1]["tests"][0]["results"][0]
    del timed_out["errors"][1:], timed_out["error"]
    (shop / "reports/merged.json").write_text(json.dumps(report))
    runs(shop, "merged.json")
    assert places(shop)[-1] == (PAY, 11)
    assert findings(shop)[-1].message.startswith("Failed at no known line in 1 of 2 attempts")


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("busy.json", lambda data: data[: len(data) // 2], "cut off"),
        ("busy.xml", lambda data: data[: len(data) // 2], "cut off"),
        ("busy.json", lambda data: data.replace(b'"results": [', b'"results": [3,'), "damaged"),
        ("busy.json", lambda data: b"", "empty"),
        ("busy.json", lambda data: b'{"name": "shop"}', "not a report"),
        ("busy.json", lambda data: b"PK\3\4", "merge-reports"),
        ("busy.xml", lambda data: data.replace(b".spec.ts", b".e2e.ts"), "none of its tests"),
    ],
)
def test_a_bad_report_gets_one_line_and_loses_nothing(shop, name, spoil, cause):
    whole, bad = (shop / "reports" / name).read_bytes(), f"reports/{name}"
    (shop / bad).write_bytes(spoil(whole))
    done = suitewise("runs", "--json", bad, "reports/calm.json", cwd=shop)
    assert done.failure.startswith(f"{bad}: ") and cause in done.failure
    assert done.json["reports"] == 1
    before = (shop / STORED).read_bytes()
    assert cause in suitewise("runs", "--clear", bad, "reports/merged.json", cwd=shop).failure
    assert (shop / STORED).read_bytes() == before
    (shop / bad).write_bytes(whole)
    runs(shop, name)
    assert places(shop) == FLAKY


def test_damaged_evidence_gets_one_line_and_stays_until_it_is_cleared(shop):
    runs(shop, "merged.json")
    (shop / STORED).write_text(damaged := (shop / STORED).read_text()[:500])
    (shop / ".suitewise/probes.json").write_text('{"format": 1}')
    for arguments in ([], ["reports/calm.json"]):
        assert (
            "runs.json: this evidence is damaged" in suitewise("runs", *arguments, cwd=shop).failure
        )
    assert (shop / STORED).read_text() == damaged
    assert suitewise("runs", "--clear", "reports/merged.json", cwd=shop).code == 0
    assert places(shop) == FLAKY
    suitewise("runs", "--clear", cwd=shop)
    assert sorted(each.name for each in (shop / ".suitewise").iterdir()) == [
        ".gitignore",
        "probes.json",
    ]


def test_a_folder_stands_for_the_reports_in_it(shop):
    (shop / "reports/.last-run.json").write_text('{"status": "failed"}')
    read = runs(shop, "")["read"]
    assert (read["new"], read["repeated"], read["other"]) == (3, 7, 1)
    assert "no JSON or XML" in suitewise("runs", "pages", cwd=shop).failure


def test_nothing_stored_has_a_credential_a_query_value_or_an_errors_text(shop):
    edit(shop, "reports/merged.json", "phone", "https://bob:letmein@shop.test/?token=t0ps3cret")
    assert "hunter2" not in json.dumps(runs(shop, ""))
    assert not re.search(
        r"hunter2|s3cr3t|letmein|t0ps3cret|ann:|Expected|/home", (shop / STORED).read_text()
    )


def test_the_engine_gives_one_tests_counts(shop):
    runs(shop, "merged.json")
    tests = Workspace(shop, RULES).document(CART).tests
    found = {test.title: evidence.run_counts(test) for test in tests}
    assert found["adds up"][:4] == (2, 2, 2, 2)
    assert found["fits the screen"][:4] == (1, 2, 0, 0)
    assert found["is shared"] is found["rounds"] is None


def test_memory_does_not_grow_with_the_reports(shop):
    text = (shop / "reports/merged.json").read_text()

    def peak(count):
        (shop / "many").mkdir(exist_ok=True)
        for year in range(count):
            later = re.sub(r'(?<="startTime": ")\d{4}', str(3000 + year), text)
            (shop / f"many/{year}.json").write_text(later)
        tracemalloc.start()
        document = suitewise("runs", "--json", "--clear", "many", cwd=shop).json
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert counts(document)["pays"] == (count, count)
        return most

    peak(1)
    few = peak(5)
    # After a full collection, one run also pays for Python's own caches. Growth shows in both.
    assert min(peak(45), peak(45)) - few < len(text) * 4


def test_the_model_of_each_commit_is_freed_before_the_next(shop):
    git(init_repository(shop), "add", "-A")
    report = json.loads((shop / "reports/shard-2.json").read_text())
    (shop / "reports/many").mkdir()
    for number in range(8):
        git(shop, "commit", "--allow-empty", "-m", "Work")
        commit = git(shop, "rev-parse", "HEAD").stdout.strip()
        report["config"]["metadata"]["ci"] = {"commitHash": commit}
        report["stats"]["duration"] += 1
        (shop / f"reports/many/{number}.json").write_text(json.dumps(report))
    edit(shop, PAY, "import", "/* Later. */ import")

    def models():
        return sum(type(each) is Project for each in gc.get_objects())

    gc.collect()
    before = models()
    # The program itself collects very rarely.
    gc.disable()
    try:
        assert runs(shop, "many")["read"]["new"] == 8
        assert models() - before <= 3
    finally:
        gc.enable()


def test_the_released_format_still_means_the_same(tmp_path):
    root = shutil.copytree(REPOSITORY / "tests/released/evidence", tmp_path / "notes")
    (root / "stored").rename(root / ".suitewise")
    assert places(root) == [("tests/notes.spec.ts", 6)]
    assert counts(runs(root)) == {"keeps": (2, 1)}


def test_todays_playwright_still_writes_what_is_read(tmp_path):
    root = recording.copy_of_shop(tmp_path / "shop")
    commit = "0123456789" * 4
    recording.playwright(
        *(root, "now", "test", "--reporter=json,junit", "--retries=1", "--project=desktop"),
        "--grep=adds up",
        BUSY="1",
        PLAYWRIGHT_JUNIT_INCLUDE_RETRIES="1",
        GITHUB_ACTIONS="1",
        GITHUB_SHA=commit,
        GITHUB_EVENT_PATH="",
    )
    assert read_report(str(root / "reports/now.json")).commit == commit
    for report in ("now.json", "now.xml"):
        assert suitewise("runs", "--clear", f"reports/{report}", cwd=root).code == 0
        assert places(root) == FLAKY[:1]
