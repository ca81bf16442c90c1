-- The language of a server's public posts. Without one, they follow the server's own locale in Discord.
ALTER TABLE servers ADD COLUMN language TEXT;
-- A server that already uses the bot stays in English until an admin chooses.
INSERT INTO servers (home_id)
SELECT home_id FROM (
    SELECT home_id FROM players
    UNION SELECT home_id FROM tournaments
    UNION SELECT home_id FROM leaderboards
    UNION SELECT home_id FROM seasons
) AS used WHERE home_id > 0 AND home_id NOT IN (SELECT home_id FROM servers);
UPDATE servers SET language = 'en';

-- The member's language in Discord, as last seen. Outside servers, posts that answer nobody need it.
ALTER TABLE players ADD COLUMN locale TEXT NOT NULL DEFAULT '';

-- A tournament that was given no name has none stored, and each reader sees the usual one in their own language.
UPDATE tournaments SET name = '' WHERE name = 'Club ' || format;

-- The computer and those who have been forgotten have no name. A guest who has been linked keeps theirs.
UPDATE players SET name = '' WHERE user_id IS NULL AND is_guest = 0 AND linked_to IS NULL;
