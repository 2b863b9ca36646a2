-- Fills the tables from those of version 1, which have been renamed to old_layouts and so on.
-- Version 1 stored bests and totals too. They follow from the rounds.

INSERT INTO layouts SELECT code, par, solutions, finished FROM old_layouts;

INSERT INTO rounds
SELECT NULL, id, code, rules_key(code), presses, presses, clicks,
    coalesce(assisted, code IN (SELECT code FROM old_shown)) AND clicks > 0,
    touched * (clicks > 0), finished, touched
FROM (SELECT id, code, presses, json_array_length(presses) AS clicks, assisted, touched, finished
    FROM old_rounds);

INSERT INTO batches SELECT round, token FROM old_batches;

-- These marks had no time, so they count from the upgrade.
INSERT INTO shown SELECT code, now() FROM old_shown;

INSERT INTO totals
SELECT rules, count(*), sum(NOT assisted), sum(clicks = par), sum(clicks = par AND NOT assisted)
FROM rounds JOIN layouts USING (code) WHERE rounds.finished IS NOT NULL GROUP BY rules;

INSERT INTO dailies
SELECT day, code, max(finished IS NOT NULL)
FROM (
    SELECT daily_at(code, par, opened) AS day, code, rounds.finished
    FROM rounds JOIN layouts USING (code)
)
WHERE day IS NOT NULL GROUP BY day;
