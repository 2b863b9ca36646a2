PRAGMA application_id = 1970170996;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE batches (round INTEGER NOT NULL, token TEXT NOT NULL, PRIMARY KEY (round, token))
WITHOUT ROWID;
INSERT INTO "batches" VALUES(4381502920192691,'c');
CREATE TABLE layouts (
    code TEXT PRIMARY KEY,
    size TEXT NOT NULL,          -- the kind of puzzle, in words
    par INTEGER NOT NULL,
    solutions INTEGER,           -- shortest ones; NULL where there were too many to count
    best_clean INTEGER,
    best_assisted INTEGER,
    finished REAL                -- when its latest round was
);
INSERT INTO "layouts" VALUES('u1-aabqhqfamceha','3x3',2,1,4,2,1.79820268789431357385e+09);
INSERT INTO "layouts" VALUES('u1-eacqkaycaebaeaqbaibacaaaaibaaaabaiaqcaqbaiaqaashqe','Lights Out 2000',17,3,NULL,NULL,NULL);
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
INSERT INTO "rounds" VALUES(450672850784392,'u1-aabqhqfamceha','3x3','[0,8]',1798202687.89428,1.79820268789431357385e+09,1,4);
INSERT INTO "rounds" VALUES(4301861470720496,'u1-aabqhqfamceha','3x3','[1,1,0,8]',1.79820268789003753664e+09,1.7982026878900909424e+09,0,NULL);
INSERT INTO "rounds" VALUES(4381502920192691,'u1-eacqkaycaebaeaqbaibacaaaaibaaaabaiaqcaqbaiaqaashqe','Lights Out 2000','[3,3,24]',1.79820268789872574803e+09,NULL,NULL,NULL);
CREATE TABLE shown (code TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "shown" VALUES('u1-aabqhqfamceha');
CREATE TABLE totals (
    size TEXT PRIMARY KEY,
    rounds INTEGER NOT NULL,
    clean INTEGER NOT NULL,
    at_par INTEGER NOT NULL
);
INSERT INTO "totals" VALUES('3x3',2,1,1);
CREATE INDEX layouts_by_finish ON layouts (finished) WHERE finished IS NOT NULL;
CREATE UNIQUE INDEX open_rounds ON rounds (code) WHERE finished IS NULL;
CREATE INDEX rounds_by_touch ON rounds (touched);
CREATE INDEX rounds_by_size ON rounds (size, finished) WHERE finished IS NOT NULL;
COMMIT;
