import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suitewise import Workspace
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.syntax.parsing import parse
from suitewise.syntax.suffixes import is_script
from suitewise_rules import RULES
from tests.support.cases import CASES
from tests.support.checks import IMPORT
from tests.support.project import write_files

ROOT = "/nowhere/suitewise-properties"
TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
SPLICES = [
    *"( ) { } [ ] < > , ; . ?. ! = => ... : ? ` ' ${ /* // @ # é 📚 \r \0".split(" "),
    *(
        f" {word} "
        for word in "await async new this super class extends return const as void".split()
    ),
]
SCRIPTED = [case for case in CASES if any(map(is_script, case.files))]
scripted_cases = st.sampled_from(SCRIPTED)


def check(files):
    overlay = Overlay(Disk())
    for name, content in files.items():
        overlay.set_bytes(
            f"{ROOT}/{name}", content if isinstance(content, bytes) else content.encode()
        )
    workspace = Workspace(ROOT, RULES, files=overlay)
    return [workspace.check_file(name) for name in sorted(files)]


def assert_nothing_crashed(reports):
    assert [
        entry for report in reports for entry in report.skipped if "failed" in entry.reason
    ] == []


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_no_bytes_crash_the_engine(data):
    assert_nothing_crashed(
        check({"a.spec.ts": IMPORT.encode() + data, "playwright.config.js": data})
    )


@settings(max_examples=400)
@given(scripted_cases, st.randoms(use_true_random=False))
def test_no_half_typed_suite_crashes_the_engine(case, random):
    name = random.choice([name for name in case.files if is_script(name)])
    tokens = TOKEN.findall(case.files[name]) or [""]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(tokens) + 1)
        tokens[at : at + random.choice((0, 1, 1, 2, 6))] = [
            random.choice(["", *SPLICES, *tokens[:99]])
        ]
    assert_nothing_crashed(check({**case.files, name: "".join(tokens)}))


def reformatted(name, text, share, random):
    """Swaps the quotes, and adds room after a `share` of the brackets, commas and operators."""
    data, edits = text.encode(), []
    pending = [parse(data, name).root_node]
    while pending:
        node = pending.pop()
        code = data[node.start_byte : node.end_byte]
        if node.type == "string" and node.is_named and not re.search(rb"""['"\\]""", code[1:-1]):
            edits.append((node.start_byte, node.end_byte, b'"' + code[1:-1] + b'"'))
        elif node.type in ("(", "[", ",", "=>", "=") and random.random() < share:
            gap = b"\n\t" if share == 1 else random.choice((b"\n\t", b"  "))
            edits.append((node.end_byte, node.end_byte, gap))
        elif node.type not in ("string", "template_string") and not node.type.startswith("jsx"):
            pending += node.children
    for start, end, new in sorted(edits, reverse=True):
        data = data[:start] + new + data[end:]
    return data


def identities(reports):
    findings = [finding for report in reports for finding in report.findings]
    return sorted((f.path, f.rule_id, f.severity, f.identity) for f in findings)


@pytest.mark.parametrize("case", SCRIPTED, ids=lambda case: case.name)
@pytest.mark.parametrize("share", [0.5, 1])
def test_reformatting_changes_no_finding(case, share):
    random = Random(case.name)
    # A comment is tied to a line, so a formatter can move code away from it.
    tied = re.compile(r"-disable|\.(?:skip|fixme)\(")
    files = {
        name: reformatted(name, text, share, random)
        for name, text in case.files.items()
        if is_script(name) and not tied.search(text)
    }
    assert identities(check(case.files | files)) == identities(check(case.files))


@settings(max_examples=3)
@given(st.randoms(use_true_random=False), st.integers(2, 5))
def test_file_order_and_core_count_change_nothing(tmp_path_factory, random, jobs):
    root = tmp_path_factory.mktemp("suite")
    for case in random.sample(CASES, 30):
        write_files(root / case.name, case.files)
    report = Workspace(root, RULES).check()
    assert Workspace(root, RULES).check(jobs=jobs) == report
    shuffled = Workspace(root, RULES)
    for file in random.sample(report.files, len(report.files)):
        assert shuffled.check_file(file.path) == file


@settings(max_examples=60)
@given(scripted_cases, st.randoms(use_true_random=False))
def test_a_workspace_kept_open_through_edits_agrees_with_a_new_one(case, random):
    name = random.choice([name for name in case.files if is_script(name)])
    # Long enough to be parsed from its earlier tree.
    lines = [*case.files[name].split("\n"), "// " + "é" * 3000]
    files, overlay = dict(case.files), Overlay(Disk())
    workspace = Workspace(ROOT, RULES, files=overlay, watch=True)
    for _ in range(5):
        files[name] = "\n".join(lines)
        for each, text in files.items():
            overlay.set(f"{ROOT}/{each}", text)
        workspace.refresh()
        assert [workspace.check_file(each) for each in sorted(files)] == check(files)
        at = random.randrange(max(1, len(lines) - 1))
        changed = lines[at].replace("await ", "")
        lines[at : at + 1] = random.choice(([""], [changed], [lines[at]] * 2, ["// 📚", changed]))
