-- What each player has rolled in finished matches, opening rolls aside.
CREATE TABLE rolls (
    player_id BIGINT NOT NULL,
    high INTEGER NOT NULL,
    low INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (guild_id, player_id, high, low)
) WITHOUT ROWID;

-- Match files under review, kept for a few days so that the review's buttons work.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    content TEXT NOT NULL,    -- the file, in Base64
    findings TEXT NOT NULL,   -- one analysis a line, for the turns done so far
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX uploads_by_player ON uploads (player_id);
CREATE INDEX uploads_by_expiry ON uploads (expires_at);
