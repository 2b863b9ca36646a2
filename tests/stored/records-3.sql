PRAGMA application_id = 1970170996;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE batches (round INTEGER NOT NULL, token TEXT NOT NULL, PRIMARY KEY (round, token))
WITHOUT ROWID;
INSERT INTO "batches" VALUES(4479671206102415,'3');
CREATE TABLE dailies (
    day TEXT PRIMARY KEY,        -- as 2027-01-31
    code TEXT NOT NULL,
    on_time INTEGER NOT NULL     -- whether it was finished on that day, by the player's clock
) WITHOUT ROWID;
INSERT INTO "dailies" VALUES('2026-12-21','u1-aacqleca7deervqt',1);
CREATE TABLE layouts (
    code TEXT PRIMARY KEY,
    par INTEGER NOT NULL,
    solutions INTEGER,           -- shortest ones; NULL where they were not counted
    finished REAL                -- when its latest round was
);
INSERT INTO "layouts" VALUES('u1-aabqhqfamceha',2,1,1797854401.75);
INSERT INTO "layouts" VALUES('u1-aacqleca7deervqt',8,2,1797854402.75);
INSERT INTO "layouts" VALUES('u2-eaaqgbicaabqaabbvq',4,1,NULL);
INSERT INTO "layouts" VALUES('u1-aabqhadaict6w',2,1,1797990003.875);
CREATE TABLE packs (id TEXT PRIMARY KEY, document TEXT NOT NULL, added REAL NOT NULL);
INSERT INTO "packs" VALUES('added-203d12cb58ee','{"title":"Mine","levels":[{"code":"u1-aabqgqhaicnii","par":1}]}',1797854403.0);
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
INSERT INTO "rounds" VALUES(1,629396420474042,'u1-aacqleca7deervqt','u1-aacqkaaaaaaabawh','[0,2,7,10,13,17,22,24]','[0,2,7,10,13,17,22,24]',8,0,1797854402.75,1797854402.75,1797854402.75);
INSERT INTO "rounds" VALUES(2,1469049650733745,'u1-aabqhqfamceha','u1-aabqgaaaadpv6','[0,8]','[0,8]',2,1,1797854401.75,1797854401.75,1797854401.75);
INSERT INTO "rounds" VALUES(3,2874315119430640,'u1-aabqhqfamceha','u1-aabqgaaaadpv6','[1,1,0,8]','[1,1,0,8]',4,0,1797854400.5,1797854400.5,1797854400.5);
INSERT INTO "rounds" VALUES(5,11,'u1-aabqhadaict6w','u1-aabqgaaaadpv6','[[8,1797990000.125],["undo",1797990001.375],[0,1797990002.625],[4,1797990003.875]]','[0,4]',2,0,1797990003.875,1797990003.875,1797990003.875);
INSERT INTO "rounds" VALUES(6,12,'u1-aabqhadaict6w','u1-aabqgaaaadpv6','[[1,1797990100.125],["restart",1797990101.375],[2,1797990102.625],[3,1797990103.875]]','[2,3]',2,0,1797990103.875,NULL,1797990103.875);
INSERT INTO "rounds" VALUES(7,12,'u1-aabqhadaict6w','u1-aabqgaaaadpv6','[[1,1797990100.125],[5,1797990150.125],[6,1797990151.375],[7,1797990152.625]]','[1,5,6,7]',4,0,1797990152.625,NULL,1797990152.625);
INSERT INTO "rounds" VALUES(8,4479671206102415,'u2-eaaqgbicaabqaabbvq','u2-eaaqgbicaaaaaady7q','[-1,1,["undo",1797990200.125]]','[-1]',1,0,1797990200.125,NULL,1797990200.125);
CREATE TABLE shown (code TEXT PRIMARY KEY, time REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "shown" VALUES('u1-aabqhqfamceha',1797854400.75);
CREATE TABLE totals (
    rules TEXT PRIMARY KEY,
    rounds INTEGER NOT NULL,
    clean INTEGER NOT NULL,
    in_par_clicks INTEGER NOT NULL,  -- with or without help
    at_par INTEGER NOT NULL          -- in par clicks, and clean
);
INSERT INTO "totals" VALUES('u1-aabqgaaaadpv6',3,2,2,1);
INSERT INTO "totals" VALUES('u1-aacqkaaaaaaabawh',1,1,1,1);
CREATE INDEX layouts_by_finish ON layouts (finished) WHERE finished IS NOT NULL;
CREATE INDEX rounds_by_id ON rounds (id);
CREATE INDEX open_rounds ON rounds (code, touched) WHERE finished IS NULL;
CREATE INDEX unfinished_rounds ON rounds (opened) WHERE finished IS NULL AND clicks > 0;
CREATE INDEX rounds_by_opening ON rounds (opened);
CREATE INDEX rounds_by_rules ON rounds (rules, finished) WHERE finished IS NOT NULL;
CREATE INDEX bests ON rounds (code, assisted, clicks) WHERE finished IS NOT NULL;
CREATE INDEX dailies_by_code ON dailies (code);
COMMIT;
