ALTER TABLE players ADD COLUMN confirms INTEGER NOT NULL DEFAULT 1;
ALTER TABLE players ADD COLUMN auto_bear_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN away_until DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN is_new INTEGER NOT NULL DEFAULT 1;
UPDATE players SET is_new = 0 WHERE id IN (SELECT white_id FROM matches UNION SELECT red_id FROM matches);

-- Each use of /away, to count the days.
CREATE TABLE absences (
    player_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    starts_at DOUBLE PRECISION NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX absences_by_player ON absences (player_id);
ALTER TABLE tournaments ADD COLUMN allows_away INTEGER NOT NULL DEFAULT 1;
ALTER TABLE matches ADD COLUMN allows_away INTEGER NOT NULL DEFAULT 1;

-- The game in which that side's dice roll themselves; 0 for none.
ALTER TABLE matches ADD COLUMN white_auto_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN red_auto_game INTEGER NOT NULL DEFAULT 0;
-- Set on a roll or a play that its player had asked the bot to make.
ALTER TABLE actions ADD COLUMN delegated INTEGER NOT NULL DEFAULT 0;

-- For a rematch, the matches that each has won in the series so far.
ALTER TABLE matches ADD COLUMN white_series INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN red_series INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN challenger_series INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN opponent_series INTEGER NOT NULL DEFAULT 0;
-- Once its message is closed, a challenge is remembered until expires_at, so that /accept does not take another for it.
ALTER TABLE challenges ADD COLUMN is_closed INTEGER NOT NULL DEFAULT 0;

-- When to ping a player whose board did not, because they were there.
ALTER TABLE matches ADD COLUMN ping_at DOUBLE PRECISION;
CREATE INDEX pings ON matches (ping_at) WHERE ping_at IS NOT NULL;
-- Set while the board on show has the wrong deadline.
ALTER TABLE matches ADD COLUMN is_outdated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outdated ON matches (id) WHERE is_outdated = 1;

-- Boards up to this message id were posted as Components V2, and must be edited as such.
ALTER TABLE matches ADD COLUMN last_layout_id BIGINT NOT NULL DEFAULT 0;
UPDATE matches SET last_layout_id = board_id WHERE board_id IS NOT NULL AND (finished_at IS NULL OR posted_seq < seq);
