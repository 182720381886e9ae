import pytest

from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from tests.support.project import write_files


@pytest.fixture
def overlay(tmp_path):
    write_files(tmp_path, {"a.ts": "saved"})
    return Overlay(Disk())


def test_unsaved_text_wins_until_it_is_dropped(tmp_path, overlay):
    path = f"{tmp_path}/a.ts"
    stamps = [overlay.stamp(path)]
    for text in ("one", "two"):
        overlay.set(path, text)
        stamps.append(overlay.stamp(path))
    assert (overlay.read(path), len(set(stamps))) == (b"two", 3)
    overlay.drop(path)
    assert (overlay.read(path), overlay.stamp(path)) == (b"saved", stamps[0])


def test_a_file_that_was_never_saved_exists_with_its_folders(tmp_path, overlay):
    root, path = str(tmp_path), f"{tmp_path}/new/deep/b.ts"
    before = overlay.stamp(root)
    overlay.set(path, "")
    assert overlay.is_file(path) and overlay.is_folder(f"{root}/new")
    assert overlay.names(root) == ["a.ts", "new"]
    assert overlay.stamp(root) != before
    assert sorted(overlay.walk(root, lambda folder: False)) == [f"{root}/a.ts", path]
    assert list(overlay.walk(root, lambda folder: folder.endswith("new"))) == [f"{root}/a.ts"]
    overlay.drop(path)
    assert not overlay.is_folder(f"{root}/new")


def test_a_buffer_opened_through_a_link_is_seen_under_its_real_name(tmp_path, overlay):
    (tmp_path / "link.ts").symlink_to("a.ts")
    overlay.set(f"{tmp_path}/link.ts", "typed")
    assert overlay.read(f"{tmp_path}/a.ts") == b"typed"


def test_half_a_surrogate_pair_keeps_its_column(tmp_path, overlay):
    overlay.set(f"{tmp_path}/a.ts", "a\ud83db")
    assert overlay.read(f"{tmp_path}/a.ts").decode() == "a\ufffdb"


def test_the_size_limit_holds(tmp_path, overlay):
    overlay.set(f"{tmp_path}/a.ts", "12345")
    with pytest.raises(Unreadable, match="larger than 4 bytes"):
        overlay.read(f"{tmp_path}/a.ts", limit=4)
