-- Version 3. A change needs a new version, and a migration that is tested on a stored file.
-- Times are seconds since 1970. `rules` is the code of the dark board under a layout's rules.

CREATE TABLE layouts (
    code TEXT PRIMARY KEY,
    par INTEGER NOT NULL,
    solutions INTEGER,           -- shortest ones; NULL where they were not counted
    finished REAL                -- when its latest round was
);
CREATE INDEX layouts_by_finish ON layouts (finished) WHERE finished IS NOT NULL;

-- A row for each log. A round that went two ways has two, and each finish counts as a round.
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    id INTEGER NOT NULL,         -- the round's: random, and the same on every device
    code TEXT NOT NULL REFERENCES layouts,
    rules TEXT NOT NULL,
    actions TEXT NOT NULL,       -- JSON, as `log.written` gives it
    moves TEXT NOT NULL,         -- a JSON list: n presses button n, and -1 - n presses it backward
    clicks INTEGER NOT NULL,     -- the length of that list
    assisted INTEGER NOT NULL,   -- whether it has had help since its last restart
    touched REAL NOT NULL,       -- when its last action was made; 0 if it has none
    finished REAL CHECK (finished BETWEEN 0 AND 1e11),  -- NULL while it is open
    opened REAL NOT NULL         -- when it was last opened or played; no merge goes by this
);
CREATE INDEX rounds_by_id ON rounds (id);
CREATE INDEX open_rounds ON rounds (code, touched) WHERE finished IS NULL;
CREATE INDEX unfinished_rounds ON rounds (opened) WHERE finished IS NULL AND clicks > 0;
CREATE INDEX rounds_by_opening ON rounds (opened);
CREATE INDEX rounds_by_rules ON rounds (rules, finished) WHERE finished IS NOT NULL;
CREATE INDEX bests ON rounds (code, assisted, clicks) WHERE finished IS NOT NULL;

-- The batches that an open round has had from `rounds.play`, so that a repeat counts once.
CREATE TABLE batches (round INTEGER NOT NULL, token TEXT NOT NULL, PRIMARY KEY (round, token))
WITHOUT ROWID;

-- When a layout's solution was last shown, whether it has been played or not.
CREATE TABLE shown (code TEXT PRIMARY KEY, time REAL NOT NULL) WITHOUT ROWID;

-- Kept up to date at each finish, so that the records cost the same however many there are.
CREATE TABLE totals (
    rules TEXT PRIMARY KEY,
    rounds INTEGER NOT NULL,
    clean INTEGER NOT NULL,
    in_par_clicks INTEGER NOT NULL,  -- with or without help
    at_par INTEGER NOT NULL          -- in par clicks, and clean
);

-- The daily boards that have been opened.
CREATE TABLE dailies (
    day TEXT PRIMARY KEY,        -- as 2027-01-31
    code TEXT NOT NULL,
    on_time INTEGER NOT NULL     -- whether it was finished on that day, by the player's clock
) WITHOUT ROWID;
CREATE INDEX dailies_by_code ON dailies (code);

-- The packs that the player has added.
CREATE TABLE packs (id TEXT PRIMARY KEY, document TEXT NOT NULL, added REAL NOT NULL);
