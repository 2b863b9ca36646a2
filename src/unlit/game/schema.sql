-- Version 1. A change needs a new version, and a migration that is tested on a stored file.

CREATE TABLE layouts (
    code TEXT PRIMARY KEY,
    size TEXT NOT NULL,          -- the kind of puzzle, in words
    par INTEGER NOT NULL,
    solutions INTEGER,           -- shortest ones; NULL where there were too many to count
    best_clean INTEGER,
    best_assisted INTEGER,
    finished REAL                -- when its latest round was
);
CREATE INDEX layouts_by_finish ON layouts (finished) WHERE finished IS NOT NULL;

-- Layouts whose solution has been shown, played or not.
CREATE TABLE shown (code TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,      -- random, so that a stale page cannot name another's round
    code TEXT NOT NULL REFERENCES layouts,
    size TEXT NOT NULL,
    presses TEXT NOT NULL,       -- a JSON list of buttons, counted from 0
    touched REAL NOT NULL,
    finished REAL,               -- this and the rest are NULL while the round is open
    assisted INTEGER,
    earlier_best INTEGER
);
CREATE UNIQUE INDEX open_rounds ON rounds (code) WHERE finished IS NULL;
CREATE INDEX rounds_by_touch ON rounds (touched);
CREATE INDEX rounds_by_size ON rounds (size, finished) WHERE finished IS NOT NULL;

-- The batches of moves that an open round has had, so that one sent twice counts once.
CREATE TABLE batches (round INTEGER NOT NULL, token TEXT NOT NULL, PRIMARY KEY (round, token))
WITHOUT ROWID;

-- Kept up to date at each finish, so that the records cost the same however many there are.
CREATE TABLE totals (
    size TEXT PRIMARY KEY,
    rounds INTEGER NOT NULL,
    clean INTEGER NOT NULL,
    at_par INTEGER NOT NULL
);
