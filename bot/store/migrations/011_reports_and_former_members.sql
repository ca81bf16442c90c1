-- Where a report is on show. NULL until it is posted, and for those that an earlier version stored.
ALTER TABLE reports ADD COLUMN channel_id BIGINT;
ALTER TABLE reports ADD COLUMN message_id BIGINT;
-- Set once a later report has taken its place. It is kept until its message says so.
ALTER TABLE reports ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT 0;

-- Forgotten members together count as one opponent.
UPDATE standings SET reach = (
    SELECT CASE WHEN count(DISTINCT coalesce(o.user_id, 0)) < standings.reach
                THEN count(DISTINCT coalesce(o.user_id, 0)) ELSE standings.reach END
    FROM results r JOIN players o ON o.id = r.opponent_id
    WHERE r.player_id = standings.player_id AND r.season = standings.season AND r.void = 0
        AND r.rating_after IS NOT NULL
        AND (r.early = 0 OR (SELECT rating_after > rating_before FROM results WHERE match_id = r.match_id AND won = 1))
) WHERE reach > 1 AND guild_id IN (SELECT guild_id FROM players WHERE user_id IS NULL AND level IS NULL);
UPDATE standings SET ranked = 0 WHERE ranked = 1 AND reach < 3 AND reach + 1 < (
    SELECT count(*) FROM standings s WHERE s.guild_id = standings.guild_id AND s.season = standings.season
);
UPDATE leaderboards SET version = version + 1
WHERE guild_id IN (SELECT guild_id FROM players WHERE user_id IS NULL AND level IS NULL);
