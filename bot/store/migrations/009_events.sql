-- The organiser's choices for the format, as a JSON object.
ALTER TABLE tournaments ADD COLUMN choices TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tournaments ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tournaments ADD COLUMN awaits_draw INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tournaments_to_draw ON tournaments (id) WHERE awaits_draw = 1;

ALTER TABLE servers ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
-- Whether puzzle_hour is in that zone, and not in UTC.
ALTER TABLE servers ADD COLUMN puzzle_is_local INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tournaments ADD COLUMN checks_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN seen_at DOUBLE PRECISION NOT NULL DEFAULT 0;
-- Set if an organiser ended the match, by removing its loser.
ALTER TABLE fixtures ADD COLUMN ruled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN remind_at DOUBLE PRECISION;
CREATE INDEX tournaments_to_remind ON tournaments (remind_at) WHERE remind_at IS NOT NULL;

-- A league's end date, its season before, and whether any fixture still waits for its players.
ALTER TABLE tournaments ADD COLUMN ends_at DOUBLE PRECISION;
ALTER TABLE tournaments ADD COLUMN follows_id BIGINT;
ALTER TABLE tournaments ADD COLUMN has_unstarted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tournaments_to_end ON tournaments (ends_at) WHERE has_unstarted = 1;
ALTER TABLE challenges ADD COLUMN tournament_id BIGINT;

-- Results from elsewhere that wait to be confirmed.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    reporter_id BIGINT NOT NULL,
    winner_id BIGINT NOT NULL,
    loser_id BIGINT NOT NULL,
    length INTEGER NOT NULL,
    loser_score INTEGER,
    rated INTEGER NOT NULL,
    tournament_id BIGINT,
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
ALTER TABLE results ADD COLUMN reported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN rates_reports INTEGER NOT NULL DEFAULT 0;

CREATE TABLE champion_roles (
    guild_id BIGINT PRIMARY KEY,
    role_id BIGINT NOT NULL,
    chooser_id BIGINT NOT NULL,
    is_told INTEGER NOT NULL,
    holder_id BIGINT,
    owed_for BIGINT                     -- the tournament whose winner has yet to get it
);
