"""A return visit starts Python from a copy of its memory."""

import pytest
from playwright.sync_api import expect

from browser.engine import ask, wait_for_engine
from browser.site.snapshots import checksum

pytestmark = [pytest.mark.site, pytest.mark.slow]

FLIP_A_BYTE = "stored => (new Uint8Array(stored.memory)[20_000_000] ^= 1, stored)"
NOT_A_SNAPSHOT = "stored => ({...stored, memory: new ArrayBuffer(4), checksum: 31})"


def test_a_return_visit_has_its_own_date_and_its_own_luck(open_page):
    page = open_page("learn/")
    wait_for_engine(page)
    taken = checksum(page)
    session = page.context.new_cdp_session(page)
    days, luck = [], []
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart
        session.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        page.reload()
        days.append(ask(page, "records/calendar")["today"])
        deals = [
            ask(page, "round/start", rules={"size": "5"}, difficulty="easy") for _ in range(20)
        ]
        luck.append([dealt["par"] for dealt in deals])  # which Python's `random` chooses
    assert checksum(page) == taken
    assert days[0] > days[1]
    assert luck[0] != luck[1]


def test_a_snapshot_that_is_damaged_or_does_not_load_is_replaced(open_page):
    page = open_page("learn/")
    wait_for_engine(page)
    for damage in (FLIP_A_BYTE, NOT_A_SNAPSHOT):
        spoiled = checksum(page, damage)
        page.reload()
        assert ask(page, "records/totals") == {"problem": None, "sizes": []}
        expect(page.locator("#failed")).to_be_hidden()
        while checksum(page) in (spoiled, 31):
            page.wait_for_timeout(100)
