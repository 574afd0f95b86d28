import pytest

from slotscribe import InputError
from slotscribe.outputs import output_file, output_folder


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
