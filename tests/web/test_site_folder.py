"""`unlit site` and the folder that it writes. The site itself is tried in tests/browser/site."""

import json

import pytest

from unlit import BadInput
from unlit.web.site import folder, pyodide

FIRST = {"index.html": b"one", "release-1/js/main.js": b"1"}
SECOND = {"index.html": b"two", "release-2/js/main.js": b"2"}


def contents(root):
    files = [file for file in root.rglob("*") if file.is_file() and file.name != folder.LEDGER]
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def test_a_second_build_replaces_the_first_and_leaves_other_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    folder.write(tmp_path, FIRST)
    folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine"}
    assert not (tmp_path / "release-1").exists()


@pytest.mark.parametrize("obstacle", ["index.html", "index.html/notes.txt", "release-1"])
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_bytes(b"mine")
    with pytest.raises(BadInput, match="is in the way"):
        folder.write(tmp_path, FIRST)
    assert contents(tmp_path) == {obstacle: b"mine"}
    assert not (tmp_path / folder.LEDGER).exists()


def test_a_file_that_has_been_edited_is_neither_replaced_nor_removed(tmp_path):
    folder.write(tmp_path, FIRST)
    for path in FIRST:
        (tmp_path / path).write_bytes(b"edited")
    with pytest.raises(BadInput, match=r"index\.html is in the way"):
        folder.write(tmp_path, SECOND)
    (tmp_path / "index.html").unlink()
    folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"release-1/js/main.js": b"edited"}


def test_nothing_outside_the_folder_is_touched(tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    folder.write(elsewhere, FIRST)
    site.mkdir()
    listed = json.loads((elsewhere / folder.LEDGER).read_text())
    (site / folder.LEDGER).write_text(json.dumps([[f"../elsewhere/{p}", c] for p, c in listed]))
    folder.write(site, SECOND)
    (site / "release-1").symlink_to(elsewhere)
    with pytest.raises(BadInput, match="release-1 is in the way"):
        folder.write(site, FIRST)
    assert contents(elsewhere) == FIRST


def test_an_interrupted_build_can_be_run_again(tmp_path):
    folder.write(tmp_path, FIRST)
    replace = folder._replace

    def stop_after_the_index(file, content):
        replace(file, content)
        if file.name == "index.html":
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "_replace", stop_after_the_index)
        with pytest.raises(KeyboardInterrupt):
            folder.write(tmp_path, SECOND)
    folder.write(tmp_path, {"index.html": b"three"})
    assert contents(tmp_path) == {"index.html": b"three"}


def test_without_npm_or_a_folder_it_says_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("site", tmp_path / "site")
    assert result.status == 2
    assert "Install Node.js" in result.err
    assert "--pyodide" in result.err
    assert not (tmp_path / "site").exists()


def test_a_folder_without_the_pinned_pyodide_is_refused(run, tmp_path):
    assert "has no pyodide.mjs" in run("site", tmp_path / "site", "--pyodide", tmp_path).err
    for name in pyodide._NAMES:
        (tmp_path / name).write_text('var version = "0.27.0"')
    result = run("site", tmp_path / "site", "--pyodide", tmp_path)
    assert f"the site needs {pyodide.VERSION}" in result.err


def test_an_address_must_be_whole(run, tmp_path):
    assert "full address" in run("site", tmp_path, "--url", "example.org/unlit").err


@pytest.mark.parametrize("name", ["", "my levels", "x" * 201])
def test_a_name_for_storage_is_one_word(run, tmp_path, name):
    assert "--storage must be" in run("site", tmp_path, "--storage", name).err
