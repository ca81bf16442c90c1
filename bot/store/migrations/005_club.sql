-- Season 1 has no row: it is everything before season 2.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, number)
);

ALTER TABLE results ADD COLUMN gammons INTEGER NOT NULL DEFAULT 0;
-- NULL until the coach has been through the match.
ALTER TABLE results ADD COLUMN decisions INTEGER;
ALTER TABLE results ADD COLUMN equity_lost DOUBLE PRECISION;
ALTER TABLE results ADD COLUMN luck DOUBLE PRECISION;

ALTER TABLE standings ADD COLUMN pr DOUBLE PRECISION;
CREATE INDEX standings_by_wins ON standings (guild_id, season, wins DESC, player_id);
CREATE INDEX standings_by_skill ON standings (guild_id, season, pr, player_id) WHERE pr IS NOT NULL;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    length INTEGER NOT NULL,
    pace TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT,
    stage TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,   -- when sign-up ends
    starts_itself INTEGER NOT NULL,     -- otherwise it is cancelled then
    champion_id BIGINT,
    version INTEGER NOT NULL,
    posted_version INTEGER NOT NULL,
    message_id BIGINT,
    failures INTEGER NOT NULL,
    retry_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, stage);
CREATE INDEX tournaments_in_sign_up ON tournaments (due_at) WHERE stage = 'sign-up';
CREATE INDEX tournaments_unposted ON tournaments (id) WHERE posted_version < version;

CREATE TABLE entrants (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    seed INTEGER NOT NULL,              -- the order of joining, until the start
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX entrants_by_player ON entrants (player_id);

CREATE TABLE fixtures (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    first_seed INTEGER,
    second_seed INTEGER,
    decided INTEGER NOT NULL,
    winner_seed INTEGER,
    match_id BIGINT,
    PRIMARY KEY (tournament_id, round, slot)
);

ALTER TABLE matches ADD COLUMN tournament_id BIGINT;

-- One member's practice: their own blunders, and the built-in positions that they have been dealt.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    match_id BIGINT,                    -- NULL for a built-in position
    gnubg_id TEXT NOT NULL,
    best TEXT NOT NULL,
    margin DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    answers INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player_id, gnubg_id)
);
CREATE INDEX cards_by_server ON cards (guild_id);

ALTER TABLE servers ADD COLUMN puzzle_channel_id BIGINT;
ALTER TABLE servers ADD COLUMN puzzle_hour INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN puzzle_due_at DOUBLE PRECISION;
CREATE INDEX puzzles_due ON servers (puzzle_due_at) WHERE puzzle_due_at IS NOT NULL;

CREATE TABLE dailies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    gnubg_id TEXT NOT NULL,
    best TEXT NOT NULL,
    margin DOUBLE PRECISION NOT NULL,
    closes_at DOUBLE PRECISION NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    post_at DOUBLE PRECISION,           -- set while its question, or once closed its answer, is owed
    failures INTEGER NOT NULL DEFAULT 0,
    message_id BIGINT
);
CREATE INDEX dailies_by_server ON dailies (guild_id, gnubg_id);
CREATE INDEX dailies_owed ON dailies (post_at) WHERE post_at IS NOT NULL;

CREATE TABLE votes (
    daily_id BIGINT NOT NULL REFERENCES dailies ON DELETE CASCADE,
    player_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    play TEXT NOT NULL,
    streak INTEGER NOT NULL,            -- 0 if the play is wrong
    PRIMARY KEY (daily_id, player_id)
);
