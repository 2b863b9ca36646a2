"""What only a real process shows: imports, signals, pipes and terminals."""

import errno
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from unlit.web import server

from harness import UNLIT

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def on_terminal(*args, **environment):
    import pty

    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    process = subprocess.Popen(
        [*UNLIT, *args], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    return process, os.fdopen(ours, "rb", buffering=0)


def read_until(terminal, text=None):
    seen = b""
    with suppress(OSError):  # the other end has closed
        while not (text and text in seen) and (more := terminal.read(4096)):
            seen += more
    return seen


@pytest.mark.parametrize("args", [["#.#/.#./#.#"], ["--all-on", "19"], ["--all-on", "200"]])
def test_a_small_solve_loads_nothing_heavy(args):
    script = "import sys, unlit.cli; assert not unlit.cli.run(sys.argv[1:]); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script, "solve", *args], text=True)
    loaded = set(out.splitlines()[-1].split())
    assert "unlit.engine.solve" in loaded
    assert not loaded & {"numpy", "numba", "rich", "PIL", "starlette", "uvicorn", "unlit.web"}
    assert not loaded & {"chardet", "json", "tomllib", "unlit.formats.images.svg"}


@posix
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_that_want_it(no_color, is_coloured):
    process, terminal = on_terminal("solve", "##/#.", NO_COLOR=no_color)
    with process, terminal:
        assert (b"\x1b[" in read_until(terminal)) == is_coloured


@posix
def test_no_board_on_a_terminal_says_how_to_give_one():
    process, terminal = on_terminal("solve")
    with process, terminal:
        assert b"in quotes" in read_until(terminal)
    assert process.returncode == 2


@posix
@pytest.mark.slow
def test_ctrl_c_gives_the_best_so_far():
    process, terminal = on_terminal("solve", "--all-on", "123", "--time-limit", "600")
    with process, terminal:
        assert b"best" in read_until(terminal, b"s left")
        process.send_signal(signal.SIGINT)
        rest = read_until(terminal)
    assert process.returncode == 130
    assert b"not proven shortest" in rest
    assert b"Traceback" not in rest


@posix
def test_a_closed_pipe_is_quiet():
    command = [*UNLIT, "deal", "--count", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("platform", "file", "status"),
    [("win32", None, 141), ("win32", "bad?name", 2), ("linux", None, 2)],
)
def test_a_closed_pipe_on_windows_is_quiet_too(platform, file, status, run, monkeypatch):
    def fail(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(sys.stdout, "write", fail)
    result = run("solve", "#")
    assert (result.status, bool(result.err)) == (status, status == 2)


def in_shell(line):
    return subprocess.run(f"{shlex.join(UNLIT)} {line}", shell=True, capture_output=True, text=True)


@posix
@pytest.mark.parametrize(
    "line", ["solve '#' >&-", "solve - <&-", "check <&-", "deal --json >&-", "--help >&-"]
)
@pytest.mark.slow
def test_a_closed_stream_is_one_line_and_a_status(line):
    result = in_shell(line)
    assert (result.returncode, result.stderr) == (2, "unlit: input or output: it is closed\n")


@posix
def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path):
    assert in_shell(f"records --export {tmp_path / 'mine.json'} <&- >&- 2>&-").returncode == 0
    refused = in_shell("solve nonsense 2>&-")
    assert (refused.returncode, refused.stdout) == (2, "")


def test_a_result_comes_before_the_input_ends():
    command = [*UNLIT, "solve", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"##/#.\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["count"] == 1


def test_a_taken_default_port_gives_way_to_another(monkeypatch, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        with server.listen(None) as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert other.getsockname()[1] != port
        assert f"cannot serve on port {port}" in run("--port", port).err
