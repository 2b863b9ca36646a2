import asyncio
import base64
import json
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import unlit
from unlit import Rules
from unlit.app import CALLS
from unlit.web.server import Stream

from harness import Server

LAYOUT = unlit.parse("##./#.#/.##")


def test_pages_have_a_content_security_policy(server):
    for path in ("/", "/solver", "/static/js/main.js", "/missing"):
        with server.request("GET", path) as response:
            assert response.status == (404 if path == "/missing" else 200)
            assert response.headers["content-security-policy"].startswith("default-src 'self'")


def test_every_file_has_its_type_whatever_the_system_says(tmp_path, monkeypatch):
    """As on Windows, where other programs leave wrong types in the registry."""
    right = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    wrong = "".join(f"mimetypes.add_type('text/plain', '{suffix}')\n" for suffix in right)
    (tmp_path / "sitecustomize.py").write_text(f"import mimetypes\n{wrong}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    static = Path(unlit.__file__).parent / "web/static"
    served = [file for file in static.rglob("*.*") if not file.name.endswith(".d.ts")]
    with closing(Server()) as server:
        for file in served:
            with server.request("GET", f"/static/{file.relative_to(static).as_posix()}") as reply:
                assert reply.headers.get_content_type() == right[file.suffix]


@pytest.mark.parametrize("workers", ["", "many"])
def test_settings_meant_for_other_servers_are_ignored(monkeypatch, workers):
    monkeypatch.setenv("WEB_CONCURRENCY", workers)
    with closing(Server()) as server:
        assert server.call("round/start", code=LAYOUT.code)["par"] == 2


def test_bad_requests_get_a_4xx_and_a_reason(server):
    for status, body, headers in [
        (403, "{}", {"Host": "example.test"}),
        (403, "{}", {"Host": "localhost.example.test"}),
        (403, "{}", {"Origin": "http://example.test"}),
        (403, "{}", {"Origin": "http://127.0.0.1:1"}),
        (403, "{}", {"Origin": "null"}),
        (413, None, {"Content-Length": "9999999"}),
        (413, iter([b" " * 2**20] * 8 + [b"{}"]), {}),
        (415, "{}", {"Content-Type": "text/plain"}),
        (400, "{", {}),
        (400, "[" * 100_000, {}),
        (400, "[]", {}),
        (400, '{"code": "\\ud800"}', {}),
        (400, '{"code": 5}', {}),
        (400, '{"rules": {"size": "21"}}', {}),
    ]:
        with server.request("POST", "/api/round/start", body, **headers) as response:
            assert (response.status, bool(json.load(response)["error"])) == (status, True)


@pytest.mark.slow
def test_no_field_of_any_route_can_cause_a_crash(server):
    rng = random.Random(1)
    wiring = {"lights": ["a", "b"], "buttons": [{"name": "c", "changes": [0, 1]}]}
    form = {
        "size": "3x3",
        "shape": "rectangle",
        "pattern": "plus",
        "states": 2,
        "holes": [],
        "wrap": False,
    }
    picture = {"goal": "picture", "picture": [{"name": "A1", "state": 1}]}
    common = {
        "round": server.call("round/start", code=LAYOUT.code)["standing"]["id"],
        "moves": [1],
        "token": "a",
        "lights": [0] * 9,
        "data": base64.b64encode(b"#.").decode(),
        "lit": "#",
        "size": 3,
        "before": "5",
        "difficulty": "easy",
    }
    junk = [
        None,
        True,
        -1,
        10**30,
        1.5,
        "",
        "x",
        "0",
        [],
        [None],
        [-1],
        ["x"],
        [[]],
        {},
        [{}],
        LAYOUT.code,
    ]

    def spoilt(value):
        if isinstance(value, dict) and value and rng.random() < 0.9:
            key = rng.choice([*value, "code"])
            return value | {key: spoilt(value.get(key))}
        return (
            [spoilt(value[0])]
            if value and isinstance(value, list) and rng.random() < 0.5
            else rng.choice(junk)
        )

    for name in CALLS:
        for _ in range(100):
            rules = rng.choice([form, form | picture, {"wiring": wiring}, {"name": "merlin"}])
            body = (
                common | {"rules": spoilt(rules)}
                if rng.random() < 0.5
                else spoilt(common | {"rules": rules})
            )
            with server.request("POST", f"/api/{name}", json.dumps(body)) as response:
                assert response.status in (200, 400, 404), (name, body)
                assert json.loads(response.read().splitlines()[-1]) is not None


def test_editing_in_the_solver_is_no_hint_but_opening_a_code_is(server):
    opened = server.call("round/start", code=LAYOUT.code)["standing"]["id"]
    assert (
        server.call("solver/solve", rules={"size": "3"}, lights=LAYOUT.lights.listed())["count"]
        == 2
    )
    assert not server.call("round/standing", round=opened)["assisted"]
    server.call("solver/open", code=LAYOUT.code)
    assert server.call("round/standing", round=opened)["assisted"]


def test_a_long_search_reports_and_does_not_hold_up_a_game(server):
    board = unlit.deal(Rules.grid(35, pattern="square", states=3), seed=1)
    body = json.dumps({"rules": {"code": board.code}, "lights": board.lights.listed()})
    with server.request("POST", "/api/solver/solve", body) as search:
        assert "not proven" in json.loads(search.readline())["verdict"]
        opened = server.call("round/start", code=LAYOUT.code)["standing"]["id"]
        assert server.call("round/play", round=opened, token="a", moves=[0, 8])["finish"]
        assert json.loads(search.readline())["stage"]


def test_work_stops_when_nobody_listens():
    stopped = threading.Event()

    def work():
        try:
            while not stopped.wait(0.01):
                yield {}
        finally:
            stopped.set()

    replies = work()  # held here, so that only closing it can stop it
    next(replies)

    async def listen_once():
        heard = asyncio.Event()

        async def receive():
            await heard.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if message.get("body"):
                heard.set()

        await Stream({}, replies)({"type": "http"}, receive, send)

    with ThreadPoolExecutor() as pool:  # this thread may have Playwright's event loop
        pool.submit(asyncio.run, listen_once()).result()
    assert stopped.wait(30)
