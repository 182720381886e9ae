import pytest

from tests.support.project import write_files
from tests.support.quality import FOLDER, quality, scenario, scenarios

CHECKS = [{"expect": {"entry": f"item {n}"}} for n in range(9)]
SHARED = [{"fs": {"path": "a", "write": "x"}}, *"abcdefghij", *CHECKS]


def similar(root, files, *args, **options):
    write_files(root, scenarios(files))
    return quality(root, "similar", f"{FOLDER}/a/mine.jsonl", *args, **options)


def test_a_near_subset(tmp_path):
    keyboard = [{"wait": {"focused": "x"}}, "Tab", {"wait": {"focused": "y"}}, "Return"]
    files = {
        "a/mine": scenario(*SHARED, {"click": "y"}),
        "b/keys": scenario(*SHARED, *keyboard),
        "b/far": scenario("z"),
    }
    done = similar(tmp_path, files)
    assert done.out == (
        "jaccard\tshared/mine\tscenario\trelation\tfixture\troute\tmode\tassertions\tdifference\n"
        "0.80\t20/21\tb/keys.jsonl\tnear subset\tsame\tpartly\tsame\tsubset\t\n"
    )
    assert "Not measured" in done.err and done.err.endswith("?\n")
    assert quality(tmp_path / FOLDER / "b", "similar", "keys.jsonl").column("relation") == [
        "near superset"
    ]
    (pair,) = quality(tmp_path, "similar").rows
    assert (pair["scenario"], pair["other"], pair["relation"]) == (
        "a/mine.jsonl",
        "b/keys.jsonl",
        "near subset",
    )


@pytest.mark.parametrize(
    ("theirs", "relation"),
    [
        ("abcde", "same steps"),
        ("edcba", "reordered"),
        ("abcdef", "subset"),
        ("abc", "superset"),
        ("xabcd", "near duplicate"),
        ("abcxyz", "overlap"),
    ],
)
def test_relations(tmp_path, theirs, relation):
    assert similar(tmp_path, {"a/mine": scenario(*"abcde"), "a/theirs": scenario(*theirs)}).column(
        "relation"
    ) == [relation]


def test_messages_timeouts_key_order_and_saving_do_not_count(tmp_path):
    theirs = '\n{"scenario":"t"}\r\n\r\n{"timeout_ms":0, "wait":{"b":"\u2028","a":1},"message":"m"}'
    files = {
        "a/mine": scenario({"wait": {"a": 1, "b": "\u2028"}}),
        "a/theirs": theirs.encode("utf-16"),
    }
    assert similar(tmp_path, files).column("jaccard") == ["1.00"]


def test_the_header_gives_fixture_and_mode(tmp_path):
    files = {
        "a/mine": scenario("a", modes=["icons"], prefs={"x": 1}, layout="us", tree="canonical"),
        "a/more": scenario("a", modes=["icons", "list"], prefs={"x": 1, "y": 2}),
        "a/other": scenario("a", modes=["list"], prefs={"x": 1}),
    }
    found = [
        (row["fixture"], row["mode"], row["difference"]) for row in similar(tmp_path, files).rows
    ]
    assert found == [("subset", "subset", ""), ("same", "different", "icons vs list")]


def test_one_value_apart_is_found_with_no_step_in_common(tmp_path):
    def view(name):
        return scenario({"click": {"menu_item": name}}, {"expect": {"view": name.lower()}})

    crowd = {
        f"c/n{n}": scenario({"expect": {"view": "icons"}}, f"k{n}", f"l{n}") for n in range(12)
    }
    files = {"a/mine": view("Icons"), "b/list": view("List"), **crowd}
    rows = similar(tmp_path, files).rows
    assert len(rows) == 8
    assert [rows[-1][key] for key in ("jaccard", "scenario", "relation", "difference")] == [
        "0.00",
        "b/list.jsonl",
        "one value differs",
        "Icons vs List",
    ]
    first = similar(tmp_path, files, "--top", 1)
    assert first.column("scenario") == ["c/n0.jsonl"] and "leaves out 1 test" in first.err
    assert quality(tmp_path, "similar").column("difference") == ["Icons vs List"]


@pytest.mark.parametrize(
    "step", ["oops", "[1]", pytest.param('{"a":' + "[" * 50_000 + "]" * 50_000 + "}", id="deep")]
)
def test_a_broken_step_is_named(tmp_path, step):
    done = similar(tmp_path, {"a/mine": scenario("a"), "a/bad": scenario("a") + step})
    assert done.rows == [] and "a/bad.jsonl: line 3" in done.err
    code, _, err = quality(tmp_path, "similar", "a/bad.jsonl")
    assert code == 2 and "line 3" in err


def test_long_values_are_shown_where_they_differ(tmp_path):
    files = {"a/mine": scenario("x" * 90 + "/icons"), "a/list": scenario("x" * 90 + "/list")}
    assert similar(tmp_path, files).column("difference") == ["…xxxxxxxxx/icons vs …xxxxxxxxx/list"]


def test_a_link_is_not_its_own_duplicate(tmp_path):
    write_files(tmp_path, scenarios({"a/real": scenario("a")}))
    (tmp_path / FOLDER / "a/mine.jsonl").symlink_to("real.jsonl")
    assert similar(tmp_path, {}).rows == []


def test_a_terminal_gets_a_table(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    done = similar(
        tmp_path, {"a/mine": scenario("a"), "a/[red]": scenario("a", "b")}, terminal=True
    )
    assert "a/[red].jsonl" in done.out and "\t" not in done.out
    assert done.out.endswith("?\n") and done.err == ""
