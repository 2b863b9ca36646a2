"""How soon the static site can be played on a slow phone, against an earlier release of it.

With names, such as `visits`, it measures only those parts.
"""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from measuring import clock
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright
from throttles import SlowHost, slowed

from unlit import Board, Rules
from unlit.engine.deal import deals
from unlit.game import rounds, transfer
from unlit.game.database import Database
from unlit.game.levels import shipped
from unlit.web.site import pyodide, release

EARLIER = "150b513"
REPEATS = int(os.environ.get("REPEATS", "3"))
MOST_BYTES = 150_000
MOST_PRESS_RATIO = 3
# The most that a time may be, as a share of the earlier release's.
TARGETS = {
    "First visit: the engine is ready": 1,
    "Return visit: the engine is ready": 0.5,
    "Reading a phone's screenshot": 0.5,
}
FEW_ROUNDS, MANY_ROUNDS = 100, 10_000
PRESSES = 60
# Importing many rounds warms the runtime up, which would flatter them, so both cases are warmed.
WARM_UP_PRESSES = 300
SETTLE_MS = 3000  # a new window keeps Chromium itself busy for a while
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 664}}
# A desktop's address bar is itself a web page, which would take seconds of the CPU.
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI",
]
PATIENCE_MS = 240_000
LAYOUT = Board(Rules.grid(5)).press("A1", "C2", "E4")

# Presses a cell in the first frame that has one, and marks the frame that shows the press.
PRESS_AT_ONCE = """
const whenFrameHas = (test, action) =>
    requestAnimationFrame(() => (test() ? action() : whenFrameHas(test, action)));
const cell = () => document.querySelector("#board button");
const clicks = () => document.querySelector("#clicks").textContent;
whenFrameHas(cell, () => {
    const before = clicks();
    cell().click();
    whenFrameHas(() => clicks() !== before, () => performance.mark("first press"));
});
"""
# Answers the question about a picture's colours, and marks the frame that has the solution.
ANSWER_AT_ONCE = """() => {
    const look = () => {
        const buttons = [...document.querySelectorAll("#picture .legend > button")];
        buttons.find(button => button.textContent === "The brighter is lit")?.click();
        if (location.hash === "#CODE") performance.mark("solved");
        else setTimeout(look, 20);
    };
    addEventListener("change", () => performance.mark("chosen"), {capture: true, once: true});
    look();
}""".replace("CODE", LAYOUT.code)
# Clicks one button as soon as it is there, and marks the frame that has what is wanted.
CLICK_AND_WATCH = """([clicked, wanted]) => {
    const look = () => {
        if (document.querySelector(wanted)) return performance.mark("shown");
        const button = clicked && document.querySelector(clicked);
        if (button) clicked = null;
        button?.click();
        setTimeout(() => requestAnimationFrame(look), 100);
    };
    look();
}"""
# Where a first visit begins, what is clicked there, and what is waited for.
OPENINGS = {
    "a shared link": (f"#{LAYOUT.code}", None, "#board button"),
    "the daily board": ("", "body:has(#board button) #daily", "#streak:not([hidden])"),
    "the map of levels": ("levels/", None, ".pack"),
    "a level": (f"#{shipped('cube').codes[0]}/cube", None, "#board button"),
    "Learn": ("learn/", None, "#chase-note .step"),
}
CALL = """(await import(
    performance.getEntriesByType("resource").find(file => file.name.endsWith("/api.js")).name
)).call"""
TIME_PRESSES = f"""async ([code, count]) => {{
    const call = {CALL};
    const round = (await call("round/start", {{code}})).standing.id;
    const started = performance.now();
    let standing;
    for (let press = 0; press < count; press += 1) {{
        const token = `${{press}} of ${{count}}`;
        standing = await call("round/play", {{round, token, moves: ["undo", 3]}});
    }}
    return [(performance.now() - started) / count / 1000, standing.presses];
}}"""


class Time(NamedTuple):
    """Seconds on the clock, and of the whole browser's CPU if those were counted."""

    clock: float
    cpu: float | None = None


Row = tuple[str, str, str, str]
Times = Iterator[tuple[str, Time]]


class Bench(NamedTuple):
    playwright: Playwright
    now: SlowHost
    earlier: SlowHost

    @contextmanager
    def phone(self, **options: Any) -> Iterator[BrowserContext]:
        """A new browser, which keeps what it stores on the disk."""
        with (
            TemporaryDirectory() as profile,
            self.playwright.chromium.launch_persistent_context(
                profile,
                executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
                args=FLAGS,
                **PHONE | options,
            ) as context,
        ):
            context.set_default_timeout(PATIENCE_MS)
            yield context

    def side_by_side(self, measure: Callable[[SlowHost], Times]) -> Iterator[Row]:
        """The releases take turns, so that a noisy moment falls on both."""
        runs: dict[str, dict[SlowHost, list[Time]]] = defaultdict(lambda: defaultdict(list))
        for host in [self.now, self.earlier] * REPEATS:
            for name, time in measure(host):
                runs[name][host].append(time)
        for name, times in runs.items():
            for kind, label in [("clock", name), ("cpu", f"{name}, in CPU time")]:
                if getattr(times[self.now][0], kind) is None:
                    continue
                now, earlier = (
                    median(getattr(time, kind) for time in times[host])
                    for host in (self.now, self.earlier)
                )
                most = TARGETS.get(label)
                target = verdict(f"{most:g} times", now <= most * earlier) if most else ""
                yield label, clock(earlier), f"{clock(now)}, {now / earlier:.2f} times that", target


def main() -> None:
    parts = {part.__name__: part for part in (downloads, visits, play, screenshot, presses)}
    with (
        SlowHost(release.build(pyodide.from_npm())) as now,
        SlowHost(earlier_site()) as earlier,
        sync_playwright() as playwright,
    ):
        print(f"| Measure | `{EARLIER}` | Now | Target |\n|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            for row in parts[name](Bench(playwright, now, earlier)):
                print(f"| {' | '.join(row)} |", flush=True)
        now.shutdown()
        earlier.shutdown()


def earlier_site() -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source.zip"), Path(scratch, "site")
        archive = ["git", "archive", f"--output={source}", EARLIER, "src"]
        subprocess.run(archive, cwd=Path(__file__).parents[1], check=True)
        shutil.unpack_archive(source, scratch)
        settings = os.environ | {"PYTHONPATH": str(Path(scratch, "src"))}
        build = [sys.executable, "-m", "unlit", "site", str(site)]
        subprocess.run(build, env=settings, check=True, stdout=subprocess.DEVNULL)
        files = filter(Path.is_file, site.rglob("*"))
        return {file.relative_to(site).as_posix(): file.read_bytes() for file in files}


def downloads(bench: Bench) -> Iterator[Row]:
    (first_before, all_before), (first, in_all) = (
        bytes_sent(bench, host) for host in (bench.earlier, bench.now)
    )
    target = verdict(f"{MOST_BYTES // 1000} KB", first <= MOST_BYTES)
    in_kb = (f"{count / 1000:.0f} KB" for count in (first_before, first))
    yield "Bytes before the first press", *in_kb, target
    in_mb = (f"{count / 1e6:.1f} MB" for count in (all_before, in_all))
    yield "Bytes in all, to work offline", *in_mb, ""


def bytes_sent(bench: Bench, host: SlowHost) -> tuple[int, int]:
    """The first press is made with no engine to be had, so that it is known not to need it."""
    host.withheld = tuple(path for path in host.files if "/engine/" in path)
    host.sent = 0
    with bench.phone() as context:
        context.add_init_script(PRESS_AT_ONCE)
        page = context.new_page()
        page.goto(host.url)
        seconds_until(page, "first press")
        for_a_press, host.withheld = host.sent, ()
        page.reload()
        wait_until_stored(page)
    return for_a_press, host.sent


def visits(bench: Bench) -> Iterator[Row]:
    def measure(host: SlowHost) -> Times:
        with bench.phone() as context:
            context.add_init_script(PRESS_AT_ONCE)
            for visit in ("First visit", "Return visit"):
                with context.new_page() as page:
                    page.wait_for_timeout(SETTLE_MS)
                    with slowed_down(context) as cpu:
                        page.goto(host.url, wait_until="commit")
                        ready = Time(seconds_until(page, "engine ready"), cpu())
                    yield f"{visit}: the first press", Time(seconds_until(page, "first press"))
                    yield f"{visit}: the engine is ready", ready
                    wait_until_stored(page)

    return bench.side_by_side(measure)


def play(bench: Bench) -> Iterator[Row]:
    """Each is a first visit. The bytes are counted with no engine to be had."""

    def visit(host: SlowHost, path: str, *selectors: str | None, is_slowed: bool = True) -> float:
        with bench.phone() as context:
            context.add_init_script(f"({CLICK_AND_WATCH})({json.dumps(selectors)})")
            page = context.new_page()
            page.wait_for_timeout(SETTLE_MS if is_slowed else 0)
            with slowed_down(context) if is_slowed else nullcontext():
                page.goto(host.url + path, wait_until="commit")
                return seconds_until(page, "shown")

    def measure(host: SlowHost) -> Times:
        for name, opening in OPENINGS.items():
            yield f"First visit: {name} shows", Time(visit(host, *opening))

    host = bench.now
    host.withheld = tuple(path for path in host.files if "/engine/" in path)
    for name, opening in OPENINGS.items():
        host.sent = 0
        visit(host, *opening, is_slowed=False)
        target = verdict(f"{MOST_BYTES // 1000} KB", host.sent <= MOST_BYTES)
        yield f"Bytes before {name} shows", "", f"{host.sent / 1000:.0f} KB", target
    host.withheld = ()
    yield from bench.side_by_side(measure)


def screenshot(bench: Bench) -> Iterator[Row]:
    """From choosing a screenshot of the site's own game, until the solver has that board."""
    with bench.phone(device_scale_factor=3, color_scheme="dark") as context:
        page = context.new_page()
        page.goto(f"{bench.earlier.url}#{LAYOUT.code}")
        page.locator("#board button").nth(24).wait_for()
        page.wait_for_timeout(2000)  # for the lights to fade in
        file = {"name": "shot.png", "mimeType": "image/png", "buffer": page.screenshot()}

    def measure(host: SlowHost) -> Times:
        with bench.phone() as context:
            page = context.new_page()
            page.goto(f"{host.url}solver/")
            wait_until_stored(page)
            page.wait_for_timeout(SETTLE_MS)
            page.evaluate(ANSWER_AT_ONCE)
            with slowed_down(context) as cpu:
                page.locator("#file").set_input_files(file)
                taken = Time(seconds_until(page, "solved") - seconds_until(page, "chosen"), cpu())
            yield "Reading a phone's screenshot", taken

    return bench.side_by_side(measure)


def presses(bench: Bench) -> Iterator[Row]:
    few, many = (press_seconds(bench, count) for count in (FEW_ROUNDS, MANY_ROUNDS))
    yield f"A confirmed press, with {FEW_ROUNDS:,} stored rounds", "", clock(few), ""
    result = f"{clock(many)}, {many / few:.2g} times the row above"
    target = verdict(f"{MOST_PRESS_RATIO} times", many <= MOST_PRESS_RATIO * few)
    yield f"A confirmed press, with {MANY_ROUNDS:,} stored rounds", "", result, target


def press_seconds(bench: Bench, stored: int) -> float:
    with bench.phone(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{bench.now.url}learn/")
        seconds_until(page, "engine ready")
        ask = partial(page.evaluate, f"async ([name, request]) => {CALL}(name, request)")
        ask(["records/import", {"text": exported_rounds(stored)}])
        assert ask(["records/totals", {}])["sizes"][0]["rounds"] == stored
        page.evaluate(TIME_PRESSES, [LAYOUT.press("E5").code, WARM_UP_PRESSES])
        with slowed_down(context):
            seconds, confirmed = page.evaluate(TIME_PRESSES, [LAYOUT.code, PRESSES])
        assert confirmed == [3]
        assert not page.locator("#storage").is_visible(), "the presses were not saved"
        return seconds


def exported_rounds(count: int) -> str:
    with closing(Database(None)) as database:
        for solution in islice(deals(Rules.grid(5), seed=1), count):
            moves = [place for place, _ in solution.presses.by_place()]
            rounds.play(database, rounds.start(database, solution.board).id, "", moves)
        return transfer.export(database)


@contextmanager
def slowed_down(context: BrowserContext) -> Iterator[Callable[[], float]]:
    """Gives a function that says how many seconds of CPU the browser has used since."""
    session = context.browser.new_browser_cdp_session()

    def processes() -> list[dict[str, Any]]:
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    (leader,) = (process["id"] for process in processes() if process["type"] == "browser")
    assert os.getpgid(leader) == leader, "the browser needs a process group of its own"
    before = {process["id"]: process["cpuTime"] for process in processes()}
    with slowed(leader):
        yield lambda: sum(now["cpuTime"] - before.get(now["id"], 0) for now in processes())


def wait_until_stored(page: Page) -> None:
    page.wait_for_function("() => navigator.serviceWorker.controller")


def seconds_until(page: Page, mark: str) -> float:
    """From the start of the navigation."""
    found = "mark => performance.getEntriesByName(mark)[0]?.startTime"
    time = page.wait_for_function(found, arg=mark, polling=200)
    return time.json_value() / 1000


def verdict(target: str, is_met: bool) -> str:
    return target if is_met else f"{target}, **missed**"


if __name__ == "__main__":
    main()
