ALTER TABLE challenges ADD COLUMN pace TEXT NOT NULL DEFAULT 'relaxed';

ALTER TABLE matches ADD COLUMN pace TEXT NOT NULL DEFAULT 'relaxed';
ALTER TABLE matches ADD COLUMN white_reserve DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN red_reserve DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN deadline DOUBLE PRECISION;
ALTER TABLE matches ADD COLUMN remind_at DOUBLE PRECISION;
ALTER TABLE matches ADD COLUMN paused_at DOUBLE PRECISION;
ALTER TABLE matches ADD COLUMN retry_at DOUBLE PRECISION;
ALTER TABLE matches ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
CREATE INDEX deadlines ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX reminders ON matches (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX pauses ON matches (paused_at) WHERE paused_at IS NOT NULL;
CREATE INDEX matches_by_server ON matches (guild_id, finished_at);

ALTER TABLE results ADD COLUMN void INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_by_server ON results (guild_id, finished_at);
CREATE INDEX challenges_by_challenger ON challenges (challenger_id);

-- One row for each shard that has ever run, under each shard count.
CREATE TABLE heartbeats (
    shard_count INTEGER NOT NULL,
    shard_id INTEGER NOT NULL,
    settled_at DOUBLE PRECISION NOT NULL,   -- up to here, time was either served or given back
    heard_at DOUBLE PRECISION NOT NULL,     -- the last word from Discord's gateway
    PRIMARY KEY (shard_count, shard_id)
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    always_threads INTEGER NOT NULL DEFAULT 0,
    left_at DOUBLE PRECISION
);

-- A server with no row here allows play everywhere.
CREATE TABLE allowed_channels (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
