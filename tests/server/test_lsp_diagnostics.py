import pytest

from tests.support.lsp import Editor
from tests.support.project import write_files
from tests.support.small_suite import (
    CART_PAGE,
    CART_PAGE_WITHOUT_CHECK,
    CART_SPEC,
    REASON,
    SLEEP,
    SMALL_SUITE,
    spec,
)

PUBLISH = "textDocument/publishDiagnostics"


def test_findings_follow_open_change_save_and_close(editor, project):
    file = project / "tests/pay.spec.ts"
    [found] = editor.open(file, spec(SLEEP))
    assert (found["source"], found["code"], found["severity"]) == ("suitewise", "WAIT-001", 1)
    assert "waitForTimeout(500)" in editor.underlined(file, found["range"])
    assert found["range"]["start"]["line"] == found["range"]["end"]["line"] == 3
    assert editor.change(file, spec()) == []
    assert len(editor.change(file, spec(SLEEP, SLEEP))) == 2
    assert len(editor.save(file)) == 2
    editor.close(file)
    editor.until_codes(file, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_ranges_are_right_in_any_text(project, encoding):
    file = project / "tests/pay.spec.ts"
    texts = [
        spec(f"/* 🙂é中 */ {SLEEP}"),
        spec(f"/* \u2028 \x0c \x85 */ {SLEEP}"),
        spec(f"/* \ud83d */ {SLEEP}"),
        spec(f"/* {'🙂é' * 50_000} */ {SLEEP}"),
        spec(SLEEP).replace("\n", "\r"),
        spec(SLEEP).replace("\n", "\r\n"),
        "\ufeff" + spec(SLEEP).replace("\n", " "),
    ]
    with Editor(project, capabilities={"general": {"positionEncodings": [encoding]}}) as editor:
        assert editor.capabilities["positionEncoding"] == encoding
        [plain] = editor.open(file, spec(SLEEP))
        code = editor.underlined(file, plain["range"])
        for text in texts:
            [found] = editor.change(file, text)
            assert editor.underlined(file, found["range"]) == code
            assert "WAIT-001" in editor.hover(file, code)["value"]
            assert editor.hover(file, "|await page.wait") is None


def test_an_unsaved_page_object_changes_the_spec_that_uses_it(editor, project):
    test, page = project / "tests/cart.spec.ts", project / "pages/cart.ts"
    assert editor.open(test) == editor.open(page) == []
    editor.received.clear()
    editor.change(page, CART_PAGE_WITHOUT_CHECK)
    editor.until_codes(test, ["ASR-001"])
    assert [one["uri"] for one in editor.told(PUBLISH)] == [page.as_uri(), test.as_uri()]
    editor.close(page)
    editor.until_codes(test, [])


def test_a_cause_in_another_file_is_related_information(editor, project):
    test, page = project / "tests/cart.spec.ts", project / "pages/cart.ts"
    editor.open(page, CART_PAGE.replace("async looks", "/* 🙂 */ async looks"))
    [found] = editor.open(test, CART_SPEC.replace("await new", "new"))
    location = found["relatedInformation"][0]["location"]
    assert location["uri"] == page.as_uri()
    assert editor.underlined(page, location["range"]).startswith(("looksEmpty", "async looksEmpty"))


def test_changes_on_disk_show_up_with_no_keystroke_and_no_watcher(editor, project):
    test = project / "tests/cart.spec.ts"
    assert editor.open(test) == []
    write_files(project, {"pages/cart.ts": CART_PAGE_WITHOUT_CHECK})
    editor.until_codes(test, ["ASR-001"])
    write_files(project, {"suitewise.config.json": '{"rules": {"ASR-001": "off"}}'})
    editor.until_codes(test, [])
    (project / "suitewise.config.json").unlink()
    editor.until_codes(test, ["ASR-001"])
    (project / "pages/cart.ts").unlink()
    editor.until_codes(test, [])


def test_a_new_tsconfig_is_picked_up(editor, project):
    test = project / "tests/cart.spec.ts"
    write_files(project, {"pages/cart.ts": CART_PAGE_WITHOUT_CHECK})
    assert editor.open(test, CART_SPEC.replace("../pages/", "@/").replace("await new", "new")) == []
    write_files(
        project, {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./pages/*"]}}}'}
    )
    editor.until(lambda: "WAIT-102" in editor.codes(test))


def test_a_deleted_file_loses_its_findings_until_it_is_back(editor, project):
    file = write_files(project, {"tests/pay.spec.ts": spec(SLEEP)}) / "tests/pay.spec.ts"
    editor.open(file)
    file.unlink()
    editor.notify(
        "workspace/didChangeWatchedFiles", {"changes": [{"uri": file.as_uri(), "type": 3}]}
    )
    editor.until_codes(file, [])
    write_files(project, {"tests/pay.spec.ts": spec(SLEEP)})
    editor.until_codes(file, ["WAIT-001"])
    file.unlink()
    editor.until_codes(file, [])
    assert len(editor.change(file, spec(SLEEP, SLEEP))) == 2


def test_each_workspace_folder_has_its_own_config(editor, project, tmp_path):
    config = {"suitewise.config.json": '{"rules": {"WAIT-001": "info"}}'}
    other = write_files(tmp_path / "other", SMALL_SUITE | config)
    editor.change_folders(added=[other])
    assert editor.open(project / "tests/a.spec.ts", spec(SLEEP))[0]["severity"] == 1
    assert editor.open(other / "tests/a.spec.ts", spec(SLEEP))[0]["severity"] == 4
    editor.change_folders(removed=[other])
    assert editor.change(other / "tests/a.spec.ts", spec("", SLEEP))[0]["severity"] == 4


def test_a_single_file_is_checked_with_its_project(editor, tmp_path):
    alone = write_files(
        tmp_path / "alone", SMALL_SUITE | {"pages/cart.ts": CART_PAGE_WITHOUT_CHECK}
    )
    editor.open(alone / "tests/cart.spec.ts")
    assert editor.codes(alone / "tests/cart.spec.ts") == ["ASR-001"]


def test_an_untitled_buffer_is_checked_by_its_language(editor, project):
    (project / "playwright.config.ts").unlink()
    editor.open("untitled:Untitled-1", spec(SLEEP))
    assert editor.codes("untitled:Untitled-1") == ["WAIT-001"]
    assert editor.open("untitled:Untitled-2", spec(SLEEP), language="markdown") == []


def test_a_uri_comes_back_as_the_client_spelled_it(editor, project):
    uri = f"file://{project}/tests/a%2bb #1.spec.ts"
    editor.open(uri, spec(SLEEP))
    assert editor.codes(uri) == ["WAIT-001"]


def test_a_buffer_opened_through_a_link_is_the_same_file(editor, project, tmp_path):
    (tmp_path / "link").symlink_to(project)
    test, page = project / "tests/cart.spec.ts", tmp_path / "link/pages/cart.ts"
    assert editor.open(test) == []
    editor.open(page, CART_PAGE_WITHOUT_CHECK)
    editor.until_codes(test, ["ASR-001"])
    editor.open(linked_test := tmp_path / "link/tests/other.spec.ts", CART_SPEC)
    assert editor.codes(linked_test) == ["ASR-001"]
    editor.change(page, CART_PAGE)
    editor.until_codes(test, [])
    editor.until_codes(linked_test, [])


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [
        ("scenarios/a.jsonl", '{"scenario": "a", "quality": 4}\n', ["QLT-101"]),
        ("Dockerfile", "FROM mcr.microsoft.com/playwright:latest\n", ["CI-004"]),
        ("playwright.config.ts", SMALL_SUITE["playwright.config.ts"].replace("use:", "retries: 9, use:"), ["CI-002"]),
        ("src/app.ts", "await new Promise((done) => setTimeout(done, 500));\n", []),
        ("notes.md", spec(SLEEP), []),
    ],
)  # fmt: skip
def test_other_kinds_of_file(editor, project, name, text, codes):
    editor.open(project / name, text)
    assert editor.codes(project / name) == codes


def test_an_unused_directive_is_tagged_unnecessary(editor, project):
    text = spec(f"// suitewise-disable-next-line WAIT-001 -- {REASON}")
    [found] = editor.open(project / "tests/pay.spec.ts", text)
    assert (found["code"], found["tags"]) == ("SUP-102", [1])


def test_a_partly_read_file_is_told_of_when_saved_and_not_while_typing(editor, project):
    file = project / "tests/pay.spec.ts"
    editor.open(file, spec(SLEEP))
    editor.change(file, spec(SLEEP) + "const = ;\n")
    assert editor.codes(file) == ["WAIT-001"]
    _, note = editor.save(file)
    assert (note["code"], note["severity"]) == ("skipped", 4)
    assert editor.told("window/showMessage") == []


def test_a_file_over_the_limit_says_so(editor, project):
    [note] = editor.open(project / "tests/big.spec.ts", spec(SLEEP) + " " * 3_000_000)
    assert (note["code"], note["message"]) == ("skipped", "Not checked (larger than 2 MB).")


def test_every_half_typed_state_is_answered(editor, project):
    file = project / "tests/pay.spec.ts"
    text = spec(f"// suitewise-disable-next-line WAIT-001 -- {REASON}", SLEEP, SLEEP)
    editor.open(file, "")
    for length in range(0, len(text), 3):
        editor.change(file, text[:length])
        end = {"line": text.count("\n", 0, length), "character": 999}
        editor.ask("hover", file, position=end)
        editor.ask("completion", file, position=end)
        editor.ask(
            "codeAction", file, range={"start": end, "end": end}, context={"diagnostics": []}
        )
    editor.change(file, text)
    assert editor.codes(file) == ["WAIT-001"]


def test_a_broken_config_is_marked_told_once_and_recovered_from(editor, project):
    file, config = project / "tests/pay.spec.ts", project / "suitewise.config.json"
    config.write_text('{\n  "rules": {"WAIT-01": "off"}\n}')
    [note] = editor.open(file, spec(SLEEP))
    assert note["relatedInformation"][0]["location"]["uri"] == config.as_uri()
    editor.until_codes(config, ["config"])
    [error] = editor.shown[config.as_uri()]
    assert error["range"]["start"] == {"line": 1, "character": 2}
    assert "WAIT-001" in error["message"]
    editor.change(file, spec(SLEEP, SLEEP))
    config.write_text("{}")
    editor.until_codes(file, ["WAIT-001", "WAIT-001"])
    editor.until_codes(config, [])
    assert len(editor.told("window/showMessage")) == 1


def test_an_unsaved_config_applies_and_does_not_nag(editor, project):
    file, config = project / "tests/pay.spec.ts", project / "suitewise.config.json"
    editor.open(file, spec(SLEEP))
    assert editor.open(config, "{}", language="json") == []
    for _ in range(3):
        editor.change(config, '{"rules": ')
        assert editor.codes(config) == ["config"]
        editor.until_codes(file, ["skipped"])
        assert editor.change(config, '{"rules": {"WAIT-001": "off"}}') == []
        editor.until_codes(file, [])
    assert len(editor.told("window/showMessage")) <= 1


def test_closing_a_broken_config_keeps_its_mark(editor, project):
    file, config = project / "tests/cart.spec.ts", project / "suitewise.config.json"
    config.write_text("{")
    editor.open(file)
    editor.until_codes(config, ["config"])
    editor.open(config, language="json")
    editor.close(config)
    editor.until_codes(config, [])
    editor.until_codes(config, ["config"])


def test_a_client_that_sends_ranges_all_the_same_is_understood(editor, project):
    file = project / "tests/pay.spec.ts"
    editor.open(file, spec("/* 🙂 */ await page.reload();").replace("\n", "\r\n"))
    reload = {"start": {"line": 3, "character": 22}, "end": {"line": 3, "character": 30}}
    top = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}
    changes = [{"range": reload, "text": "waitForTimeout(5)"}, {"range": top, "text": "\r\n"}]
    document = {"uri": file.as_uri(), "version": 2}
    editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
    editor.until_codes(file, ["WAIT-001"])
    assert editor.told(PUBLISH)[-1]["diagnostics"][0]["range"] == {
        "start": {"line": 4, "character": 22},
        "end": {"line": 4, "character": 39},
    }
