-- The organiser's choices for the format, as a JSON object.
ALTER TABLE tournaments ADD COLUMN choices TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tournaments ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tournaments ADD COLUMN awaits_draw INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tournaments_to_draw ON tournaments (id) WHERE awaits_draw = 1;

ALTER TABLE servers ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
-- Whether puzzle_hour is in that zone, and not in UTC.
ALTER TABLE servers ADD COLUMN puzzle_is_local INTEGER NOT NULL DEFAULT 0;
