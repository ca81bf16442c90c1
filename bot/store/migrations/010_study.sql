-- A bit for each exercise of /learn that the player has solved.
ALTER TABLE players ADD COLUMN solved_exercises BIGINT NOT NULL DEFAULT 0;

-- NULL until the evaluator has been asked.
ALTER TABLE cards ADD COLUMN topic TEXT;
-- Set if the member added it themselves.
ALTER TABLE cards ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;

-- The equity lost under each topic, as a JSON object. NULL if the match was analysed by an earlier version, or not yet.
ALTER TABLE results ADD COLUMN topic_losses TEXT;
