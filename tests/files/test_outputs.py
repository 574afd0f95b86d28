from pathlib import Path

import pytest

from slotscribe import InputError
from slotscribe.files.outputs import MANIFEST, output_file, output_folder


def save(folder, name="weights", text="new"):
    with output_folder(folder) as partial:
        (partial / name).write_text(text)


def test_a_failure_leaves_earlier_outputs_whole_and_nothing_else(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    save(tmp_path / "model", text="old")
    with pytest.raises(KeyboardInterrupt), output_file(tmp_path / "out.txt") as file:
        file.write_text("half")
        with output_folder(tmp_path / "model") as folder:
            (folder / "weights").write_text("half")
            raise KeyboardInterrupt
    assert (tmp_path / "out.txt").read_text() == (tmp_path / "model" / "weights").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "out.txt"]


def test_a_folder_is_replaced_only_while_all_its_files_are_ours(tmp_path):
    save(tmp_path / "model", "stale")
    save(tmp_path / "model")
    assert not (tmp_path / "model" / "stale").exists()
    (tmp_path / "model" / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        save(tmp_path / "model")
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"


def test_an_input_is_never_replaced_even_through_a_link(tmp_path):
    (tmp_path / "in.txt").write_text("mine")
    (tmp_path / "link.txt").symlink_to("in.txt")
    with pytest.raises(InputError, match="destroy"), output_file(tmp_path / "link.txt", [tmp_path / "in.txt"]):
        pass


def test_an_input_is_known_under_another_name(tmp_path):
    (tmp_path / "in.txt").write_text("mine")
    (tmp_path / "IN-too.txt").hardlink_to(tmp_path / "in.txt")
    with pytest.raises(InputError, match="destroy"), output_file(tmp_path / "IN-too.txt", [tmp_path / "in.txt"]):
        pass


def test_a_private_output_stays_private(tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    (tmp_path / "model").mkdir(0o700)
    with output_file(tmp_path / "out.txt") as file:
        file.write_text("new")
    save(tmp_path / "model")
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("out.txt", "model")] == [0o600, 0o700]


def test_the_current_folder_is_filled_in_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(".", "stale")
    save(".")
    assert sorted(path.name for path in Path().iterdir()) == [MANIFEST, "weights"]


@pytest.mark.parametrize("in_place", [False, True])
def test_an_interruption_while_swapping_brings_the_earlier_folder_back(tmp_path, monkeypatch, in_place):
    save(tmp_path / "model", text="old")
    monkeypatch.chdir(tmp_path / "model" if in_place else tmp_path)
    rename = Path.rename

    def interrupted(source, destination):
        rename(source, destination)
        if "new" in source.parts[-2:]:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save(tmp_path / "model")
    assert (tmp_path / "model" / "weights").read_text() == "old"
    assert sorted(path.name for path in tmp_path.rglob("*")) == [MANIFEST, "model", "weights"]
