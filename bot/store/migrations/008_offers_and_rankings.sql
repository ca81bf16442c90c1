ALTER TABLE players ADD COLUMN game_alerts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN alerted_at DOUBLE PRECISION NOT NULL DEFAULT 0;
CREATE INDEX alerts ON players (guild_id, alerted_at) WHERE game_alerts = 1;

-- When an offer that nobody has taken suggests the computer.
ALTER TABLE challenges ADD COLUMN suggest_at DOUBLE PRECISION;
CREATE INDEX challenges_by_server ON challenges (guild_id);

-- Rated matches that a player left before their first play, for a day.
CREATE TABLE call_offs (
    player_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX call_offs_by_player ON call_offs (player_id);

-- In a live rated match, the checkers of the side that is not on roll. The coach looks positions up by it.
ALTER TABLE matches ADD COLUMN waiting_side TEXT;
CREATE INDEX guarded ON matches (waiting_side) WHERE rated = 1 AND finished_at IS NULL;

-- Set if the loser gave the match up early. Results from before this rule keep their full weight.
ALTER TABLE results ADD COLUMN early INTEGER NOT NULL DEFAULT 0;
-- What the winner had gained by then from the early losses of members who had since been forgotten.
ALTER TABLE results ADD COLUMN former_gain DOUBLE PRECISION NOT NULL DEFAULT 0;
CREATE INDEX early_results ON results (player_id, opponent_id) WHERE early = 1;
ALTER TABLE results ADD COLUMN rank_before INTEGER;
ALTER TABLE results ADD COLUMN rank_after INTEGER;

-- 0 until the player has 10 matches that count; then their different opponents, up to 3.
ALTER TABLE standings ADD COLUMN reach INTEGER NOT NULL DEFAULT 0;
-- 0 while the rating is provisional.
ALTER TABLE standings ADD COLUMN ranked INTEGER NOT NULL DEFAULT 0;
UPDATE standings SET reach = (
    SELECT CASE WHEN count(DISTINCT opponent_id) > 3 THEN 3 ELSE count(DISTINCT opponent_id) END FROM results r
    WHERE r.player_id = standings.player_id AND r.season = standings.season AND void = 0 AND rating_after IS NOT NULL
) WHERE wins + losses >= 10;
UPDATE standings SET ranked = 1 WHERE reach = 3 OR (reach > 0 AND reach + 1 >= (
    SELECT count(*) FROM standings s WHERE s.guild_id = standings.guild_id AND s.season = standings.season
));
DROP INDEX standings_by_rating;
CREATE INDEX standings_by_rating ON standings (guild_id, season, ranked DESC, rating DESC, player_id);

-- Season 1 has a row only once it is given a name or an end, or is over.
ALTER TABLE seasons ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE seasons ADD COLUMN ends_at DOUBLE PRECISION;
ALTER TABLE seasons ADD COLUMN channel_id BIGINT;   -- where its end is still to be announced
ALTER TABLE seasons ADD COLUMN champion_id BIGINT;
CREATE INDEX season_ends ON seasons (ends_at) WHERE channel_id IS NOT NULL;
-- A name and an end that an admin has typed and not yet confirmed.
ALTER TABLE servers ADD COLUMN plan_id BIGINT;
ALTER TABLE servers ADD COLUMN plan_name TEXT;
ALTER TABLE servers ADD COLUMN plan_ends_at DOUBLE PRECISION;

-- The leaderboard that stands in a channel.
CREATE TABLE leaderboards (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    placed_id BIGINT NOT NULL,   -- the command that placed it; its message is newer
    message_id BIGINT,
    version INTEGER NOT NULL,
    posted_version INTEGER NOT NULL,
    posted_at DOUBLE PRECISION NOT NULL
);
