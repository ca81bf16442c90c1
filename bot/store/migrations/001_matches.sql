-- Times are Unix seconds. Flags are 0 or 1.

-- The only table that knows who anyone is. Everything else holds players.id.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    own_side_bottom INTEGER NOT NULL DEFAULT 0,
    home_left INTEGER NOT NULL DEFAULT 0,
    high_contrast INTEGER NOT NULL DEFAULT 0,
    pings INTEGER NOT NULL DEFAULT 1,
    UNIQUE (user_id, guild_id)
);

-- Open challenges only. Ids are never reused, so an old Accept button cannot accept new terms.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT,
    message_id BIGINT,
    challenger_id BIGINT NOT NULL,
    opponent_id BIGINT,
    length INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX challenges_by_channel ON challenges (channel_id);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    white_id BIGINT NOT NULL,
    red_id BIGINT NOT NULL,
    rated INTEGER NOT NULL,
    seed TEXT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    origin_id BIGINT NOT NULL,   -- the channel where the match was arranged
    parent_id BIGINT,            -- where a thread can be opened for it
    channel_id BIGINT,           -- NULL until that thread exists
    salt BIGINT,                 -- NULL until the start message is posted
    started_in BIGINT,           -- the channel of that message, which a match can move away from
    seq INTEGER NOT NULL DEFAULT 0,
    snapshot TEXT NOT NULL,
    finished_at DOUBLE PRECISION,
    posted_seq INTEGER NOT NULL DEFAULT -1,
    board_id BIGINT
);
CREATE UNIQUE INDEX one_live_match_per_channel ON matches (channel_id) WHERE finished_at IS NULL;
CREATE INDEX live_by_white ON matches (white_id) WHERE finished_at IS NULL;
CREATE INDEX live_by_red ON matches (red_id) WHERE finished_at IS NULL;
CREATE INDEX outbox ON matches (id) WHERE posted_seq < seq;

-- Append-only: each action with the state that it led to.
CREATE TABLE actions (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    action TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (match_id, seq)
) WITHOUT ROWID;

-- Two rows a finished match. The ratings are NULL if it was unrated.
CREATE TABLE results (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    opponent_id BIGINT NOT NULL,
    won INTEGER NOT NULL,
    length INTEGER NOT NULL,
    finished_at DOUBLE PRECISION NOT NULL,
    rating_before DOUBLE PRECISION,
    rating_after DOUBLE PRECISION,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player_id, finished_at);

CREATE TABLE standings (
    player_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    experience INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player_id, season)
);
CREATE INDEX standings_by_rating ON standings (guild_id, season, rating DESC, player_id);
