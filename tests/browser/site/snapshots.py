"""Looks at the snapshot of the engine that a browser has stored."""

# Gives the stored snapshot to `change`, and stores what that returns, if anything.
_WITH_SNAPSHOT = """async () => {
    const result = asked => new Promise(done => asked.onsuccess = () => done(asked.result));
    const found = (await indexedDB.databases()).find(({name}) => name.includes("snapshot"));
    const database = await result(indexedDB.open(found.name));
    const store = () => database.transaction("snapshots", "readwrite").objectStore("snapshots");
    let stored;
    while (!stored) stored = await result(store().get("only"));
    const changed = (CHANGE)(stored);
    if (changed) await result(store().put(changed, "only"));
    return stored.checksum;
}"""


def checksum(page, change="() => null"):
    """It differs for each snapshot, since each start draws random numbers."""
    return page.evaluate(f"({_WITH_SNAPSHOT.replace('CHANGE', change)})()")
