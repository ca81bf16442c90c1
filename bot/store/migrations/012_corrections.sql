-- To tell two members of one name apart. Empty until the member is next seen.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX namesakes ON players (guild_id, lower(name));
ALTER TABLE players ADD COLUMN is_excluded INTEGER NOT NULL DEFAULT 0;

-- Players who stand nowhere in a season's table, though their results count for their opponents.
CREATE TABLE unlisted (
    player_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (player_id, season)
);

-- Of a void result: the match that corrects it.
ALTER TABLE results ADD COLUMN replaced_by BIGINT;
-- The match that stood for the fixture before its latest correction.
ALTER TABLE fixtures ADD COLUMN former_id BIGINT;
ALTER TABLE reports ADD COLUMN is_correction INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reports ADD COLUMN replaces_id BIGINT;
ALTER TABLE reports ADD COLUMN by_organiser INTEGER NOT NULL DEFAULT 0;
CREATE INDEX reports_by_tournament ON reports (tournament_id);

-- The channel that was told of the season's end.
ALTER TABLE seasons ADD COLUMN ended_in BIGINT;

-- Until when an organiser has paused the tournament. Its live matches have a copy.
ALTER TABLE tournaments ADD COLUMN break_until DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN break_until DOUBLE PRECISION NOT NULL DEFAULT 0;

-- When it first finished.
ALTER TABLE tournaments ADD COLUMN ended_at DOUBLE PRECISION;
UPDATE tournaments SET ended_at = coalesce((
    SELECT max(m.finished_at) FROM fixtures f JOIN matches m ON m.id = f.match_id WHERE f.tournament_id = tournaments.id
), ends_at, 0) WHERE stage = 'finished';
-- A league that has finished keeps the table that it finished with.
UPDATE tournaments SET choices = replace(choices, '}', ', "strikes_leavers": false}')
WHERE format = 'league' AND stage = 'finished';

-- News that is owed to a channel.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    news TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    player_ids TEXT NOT NULL,           -- a JSON array
    is_tried INTEGER NOT NULL
);
CREATE INDEX notices_by_server ON notices (guild_id);
INSERT INTO notices (guild_id, news, subject_id, player_ids, is_tried)
SELECT guild_id, 'ended', id, '[]', 1 FROM tournaments WHERE stage = 'finished' AND posted_version < version;

-- Reminders' messages, until their buttons are off.
CREATE TABLE calls (
    message_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    tournament_id BIGINT NOT NULL,
    stage TEXT NOT NULL,                -- the tournament's, when the call was made
    is_replaced INTEGER NOT NULL DEFAULT 0
);
