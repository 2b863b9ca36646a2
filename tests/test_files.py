"""Whatever unlit replaces is left whole when the new contents cannot be written."""

import os
import stat
import subprocess

import pytest

from unlit.files import replacing

from harness import UNLIT

resource = pytest.importorskip("resource", reason="needs limits, links and permissions")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("mine.json", "records --export"),
        ("pack.toml", "deal --count 3 --output"),
        ("sheet.png", "check ##./#../... --output"),
        ("answer.svg", "solve --all-on 5 --output"),
        ("saved", "solve --all-on 19 --checkpoint"),
    ],
)
def test_a_write_that_fails_leaves_the_old_file_whole(name, command, run, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    args = [*command.split(), str(folder / name)]
    assert run(*args).status == 0
    old = (folder / name).read_bytes()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))"
    script = f"{limit}; import unlit.cli; unlit.cli.main()"
    failed = subprocess.run([UNLIT[0], "-B", "-c", script, *args], capture_output=True, text=True)
    assert failed.returncode == 2
    assert f"{name}: file too large" in failed.stderr.lower()
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {name: old}


def test_ctrl_c_leaves_the_old_file_whole(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file"):
        raise KeyboardInterrupt
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    with replacing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as stream:
            stream.write(b"new")
        assert reader.read() == b"new"


def test_an_error_names_the_file_and_not_its_draft(run, tmp_path):
    assert "nowhere/mine.json" in run("records", "--export", tmp_path / "nowhere/mine.json").err


def test_an_export_to_a_dash_is_printed(run, tmp_path):
    run("records", "--export", tmp_path / "mine.json")
    assert run("records", "--export", "-").out[:20] == (tmp_path / "mine.json").read_text()[:20]
