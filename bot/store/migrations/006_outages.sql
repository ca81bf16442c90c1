-- While a board is owed: since when. Its clock is held from then.
ALTER TABLE matches ADD COLUMN owed_since DOUBLE PRECISION;
-- Set while a paused match only waits its turn for a thread.
ALTER TABLE matches ADD COLUMN queued INTEGER NOT NULL DEFAULT 0;
-- When to look in its channel for a post that Discord took without saying so.
ALTER TABLE matches ADD COLUMN inspect_at DOUBLE PRECISION;
CREATE INDEX inspections ON matches (inspect_at) WHERE inspect_at IS NOT NULL;

-- Boards that have been answered, until their buttons are off.
CREATE TABLE old_boards (
    message_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    match_id BIGINT NOT NULL,
    seq INTEGER NOT NULL
);

-- A challenge that is no longer open stays until its message says so.
ALTER TABLE challenges ADD COLUMN fate TEXT;
ALTER TABLE challenges ADD COLUMN match_id BIGINT;

-- Seasons whose ratings are being worked out again, after a void.
CREATE TABLE reratings (
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    voids INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season)
);
