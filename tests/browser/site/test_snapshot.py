"""A return visit starts Python from a copy of its memory."""

import pytest
from playwright.sync_api import expect

from browser.engine import ask, wait_for_engine

pytestmark = [pytest.mark.site, pytest.mark.slow]

# Gives the stored snapshot to `change`, and stores what that returns, if anything.
WITH_SNAPSHOT = """async () => {
    const result = asked => new Promise(done => asked.onsuccess = () => done(asked.result));
    const found = (await indexedDB.databases()).find(({name}) => name.includes("snapshot"));
    const database = await result(indexedDB.open(found.name));
    const store = () => database.transaction("snapshots", "readwrite").objectStore("snapshots");
    let stored;
    while (!stored) stored = await result(store().get("only"));
    const changed = await (CHANGE)(stored);
    if (changed) await result(store().put(changed, "only"));
    return stored.checksum;
}"""
FLIP_A_BYTE = """async stored => {
    const memory = new Uint8Array(await stored.memory.arrayBuffer());
    memory[20_000_000] ^= 1;
    return {...stored, memory: new Blob([memory])};
}"""
NOT_A_SNAPSHOT = "stored => ({...stored, memory: new Blob([new Int32Array(1)]), checksum: 31})"


def checksum(page, change="() => null"):
    """It differs for each snapshot, since each start draws random numbers."""
    return page.evaluate(WITH_SNAPSHOT.replace("CHANGE", change))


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
