-- A guest has a name and no user. Once linked to another player they are no guest, until that is undone.
ALTER TABLE players ADD COLUMN is_guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN linked_to BIGINT;
-- The tournaments whose entries went over with that link, as a JSON array.
ALTER TABLE players ADD COLUMN linked_entries TEXT NOT NULL DEFAULT '[]';
CREATE INDEX links ON players (linked_to) WHERE linked_to IS NOT NULL;

-- What guests are known by: their names, folded, and from an export those with their ids there.
CREATE TABLE aliases (
    guild_id BIGINT NOT NULL,
    alias TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    is_filed INTEGER NOT NULL,          -- an imported file has used it
    PRIMARY KEY (guild_id, alias)
);
CREATE INDEX aliases_by_player ON aliases (player_id);

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    size INTEGER NOT NULL,
    seasons TEXT NOT NULL,              -- those that it has rated results in, as a JSON array
    is_whole INTEGER NOT NULL           -- 0 while it is being written, or taken back
);
CREATE INDEX imports_by_server ON imports (guild_id);
CREATE INDEX imports_in_part ON imports (id) WHERE is_whole = 0;
-- The import that made the row.
ALTER TABLE players ADD COLUMN import_id BIGINT;
ALTER TABLE seasons ADD COLUMN import_id BIGINT;
ALTER TABLE results ADD COLUMN import_id BIGINT;
CREATE INDEX imported_players ON players (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX imported_results ON results (import_id, match_id) WHERE import_id IS NOT NULL;

-- The guest whose result it first was, so that a link can be undone.
ALTER TABLE results ADD COLUMN entered_as BIGINT;
CREATE INDEX moved_results ON results (entered_as) WHERE entered_as IS NOT NULL;
-- Of a match from elsewhere: its day as it was given, in ISO form, its event's name, and whether it came with a score.
ALTER TABLE results ADD COLUMN played_on TEXT;
ALTER TABLE results ADD COLUMN event TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN has_score INTEGER NOT NULL DEFAULT 0;
-- Luck in winning chances. NULL if the match was analysed by an earlier version, or not yet.
ALTER TABLE results ADD COLUMN luck_chance DOUBLE PRECISION;

ALTER TABLE reports ADD COLUMN played_on TEXT;
-- Which of the two players' fixtures it is for. NULL in a report that an earlier version stored.
ALTER TABLE reports ADD COLUMN round INTEGER;

ALTER TABLE seasons ADD COLUMN start_rating INTEGER NOT NULL DEFAULT 1500;
ALTER TABLE seasons ADD COLUMN has_ramp INTEGER NOT NULL DEFAULT 1;

ALTER TABLE tournaments ADD COLUMN over_the_board INTEGER NOT NULL DEFAULT 0;
-- Over the board: the latest round that has been sent to its tables.
ALTER TABLE tournaments ADD COLUMN called_round INTEGER NOT NULL DEFAULT 0;
CREATE INDEX leagues_played_out ON tournaments (id) WHERE stage = 'running' AND has_unstarted = 0 AND ends_at IS NOT NULL;
-- The division that an organiser has chosen for them, from 1.
ALTER TABLE entrants ADD COLUMN division INTEGER;
