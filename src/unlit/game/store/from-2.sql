-- Fills the tables from those of version 2, which have been renamed to old_layouts and so on.

INSERT INTO layouts SELECT * FROM old_layouts;

-- A list of moves is also a log, whose actions are undated.
INSERT INTO rounds
SELECT NULL, id, code, rules, moves, moves, clicks,
    assisted AND clicks > 0, touched * (clicks > 0), finished, touched
FROM old_rounds;

INSERT INTO batches SELECT * FROM old_batches;
INSERT INTO shown SELECT * FROM old_shown;
INSERT INTO totals SELECT * FROM old_totals;
INSERT INTO dailies SELECT * FROM old_dailies;
INSERT INTO packs SELECT * FROM old_packs;
