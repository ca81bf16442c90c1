-- A row belongs to a home. A server's id is its own, and that of a DM or a private chat is minus its channel's.
ALTER TABLE players RENAME COLUMN guild_id TO home_id;
ALTER TABLE challenges RENAME COLUMN guild_id TO home_id;
ALTER TABLE matches RENAME COLUMN guild_id TO home_id;
ALTER TABLE actions RENAME COLUMN guild_id TO home_id;
ALTER TABLE results RENAME COLUMN guild_id TO home_id;
ALTER TABLE standings RENAME COLUMN guild_id TO home_id;
ALTER TABLE analyses RENAME COLUMN guild_id TO home_id;
ALTER TABLE servers RENAME COLUMN guild_id TO home_id;
ALTER TABLE allowed_channels RENAME COLUMN guild_id TO home_id;
ALTER TABLE rolls RENAME COLUMN guild_id TO home_id;
ALTER TABLE uploads RENAME COLUMN guild_id TO home_id;
ALTER TABLE seasons RENAME COLUMN guild_id TO home_id;
ALTER TABLE tournaments RENAME COLUMN guild_id TO home_id;
ALTER TABLE entrants RENAME COLUMN guild_id TO home_id;
ALTER TABLE fixtures RENAME COLUMN guild_id TO home_id;
ALTER TABLE cards RENAME COLUMN guild_id TO home_id;
ALTER TABLE dailies RENAME COLUMN guild_id TO home_id;
ALTER TABLE votes RENAME COLUMN guild_id TO home_id;
ALTER TABLE old_boards RENAME COLUMN guild_id TO home_id;
ALTER TABLE reratings RENAME COLUMN guild_id TO home_id;
ALTER TABLE absences RENAME COLUMN guild_id TO home_id;
ALTER TABLE call_offs RENAME COLUMN guild_id TO home_id;
ALTER TABLE leaderboards RENAME COLUMN guild_id TO home_id;
ALTER TABLE reports RENAME COLUMN guild_id TO home_id;
ALTER TABLE champion_roles RENAME COLUMN guild_id TO home_id;
ALTER TABLE unlisted RENAME COLUMN guild_id TO home_id;
ALTER TABLE notices RENAME COLUMN guild_id TO home_id;
ALTER TABLE calls RENAME COLUMN guild_id TO home_id;
ALTER TABLE aliases RENAME COLUMN guild_id TO home_id;
ALTER TABLE imports RENAME COLUMN guild_id TO home_id;

-- Any process may write in these homes, so each transaction first takes the home's row.
CREATE TABLE private_homes (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    guild_id BIGINT,                    -- the server that its channel is in, which lacks the bot
    used_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX private_homes_by_use ON private_homes (used_at);

-- Outside servers a channel can hold several matches, and nothing that is owed is looked for.
DROP INDEX one_live_match_per_channel;
CREATE UNIQUE INDEX one_live_match_per_channel ON matches (channel_id) WHERE finished_at IS NULL AND home_id > 0;
DROP INDEX outbox;
CREATE INDEX outbox ON matches (id) WHERE posted_seq < seq AND +home_id > 0;
DROP INDEX unanalysed;
CREATE INDEX unanalysed ON matches (id) WHERE analysed_seq < seq AND +home_id > 0;

-- Where several turns are told in one message: the first action that the board on show tells of.
ALTER TABLE matches ADD COLUMN told_from INTEGER;

-- Whether the waiting player may give the other more time.
ALTER TABLE tournaments ADD COLUMN allows_more_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN allows_more_time INTEGER NOT NULL DEFAULT 1;
UPDATE matches SET allows_more_time = 0 WHERE tournament_id IS NOT NULL;

-- A person is the row of players whose home is 0. It has what is theirs in every home.
-- It begins with each preference that they had changed in any server.
INSERT INTO players (home_id, user_id, name, own_side_bottom, home_left, high_contrast, pings, confirms, auto_bear_off)
SELECT 0, user_id, '',
    max(own_side_bottom), max(home_left), max(high_contrast), min(pings), min(confirms), max(auto_bear_off)
FROM players WHERE user_id IS NOT NULL AND (solved_exercises <> 0
    OR own_side_bottom = 1 OR home_left = 1 OR high_contrast = 1 OR pings = 0 OR confirms = 0 OR auto_bear_off = 1)
GROUP BY user_id;

-- Only the preferences that were chosen, as a JSON object. A server in which any was keeps just what it had.
ALTER TABLE players ADD COLUMN preferences TEXT NOT NULL DEFAULT '{}';
UPDATE players SET preferences = (
    SELECT '{' || substr(
        CASE WHEN person.own_side_bottom = 1 THEN ',"own_side_bottom":' || players.own_side_bottom ELSE '' END
        || CASE WHEN person.home_left = 1 THEN ',"home_left":' || players.home_left ELSE '' END
        || CASE WHEN person.high_contrast = 1 THEN ',"high_contrast":' || players.high_contrast ELSE '' END
        || CASE WHEN person.pings = 0 THEN ',"pings":' || players.pings ELSE '' END
        || CASE WHEN person.confirms = 0 THEN ',"confirms":' || players.confirms ELSE '' END
        || CASE WHEN person.auto_bear_off = 1 THEN ',"auto_bear_off":' || players.auto_bear_off ELSE '' END,
        2) || '}'
    FROM players person WHERE person.user_id = players.user_id AND person.home_id = 0
) WHERE user_id IS NOT NULL
    AND (own_side_bottom = 1 OR home_left = 1 OR high_contrast = 1 OR pings = 0 OR confirms = 0 OR auto_bear_off = 1);

CREATE TABLE solved_exercises (
    person_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (person_id, name)
) WITHOUT ROWID;
WITH course (bit_value, name) AS (VALUES
    (1, 'two-checkers'), (2, 'one-checker-two-dice'), (4, 'making-a-point'), (8, 'hitting'),
    (16, 'covering-a-blot'), (32, 'entering'), (64, 'shut-out'), (128, 'bearing-off'),
    (256, 'bearing-off-high'), (512, 'doubles'), (1024, 'both-dice'), (2048, 'larger-die'),
    (4096, 'gammon'), (8192, 'saving-the-gammon'), (16384, 'doubling'), (32768, 'taking'),
    (65536, 'passing'), (131072, 'opening-3-1'), (262144, 'opening-4-2'), (524288, 'opening-6-5'),
    (1048576, 'opening-5-2')
)
INSERT INTO solved_exercises (person_id, name)
SELECT DISTINCT person.id, course.name FROM players p
JOIN course ON (p.solved_exercises & course.bit_value) <> 0
JOIN players person ON person.user_id = p.user_id AND person.home_id = 0;

ALTER TABLE players DROP COLUMN own_side_bottom;
ALTER TABLE players DROP COLUMN home_left;
ALTER TABLE players DROP COLUMN high_contrast;
ALTER TABLE players DROP COLUMN pings;
ALTER TABLE players DROP COLUMN confirms;
ALTER TABLE players DROP COLUMN auto_bear_off;
ALTER TABLE players DROP COLUMN solved_exercises;

-- Of a person: when a turn alert is due, and whether they have yet to hear that one was refused.
ALTER TABLE players ADD COLUMN alert_at DOUBLE PRECISION;
ALTER TABLE players ADD COLUMN is_alert_refused INTEGER NOT NULL DEFAULT 0;
CREATE INDEX turn_alerts ON players (alert_at) WHERE alert_at IS NOT NULL;
