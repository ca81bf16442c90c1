-- The computer is one player for each level in each server.
ALTER TABLE players ADD COLUMN level TEXT;
CREATE UNIQUE INDEX computers ON players (guild_id, level);

ALTER TABLE matches ADD COLUMN tutor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN computer_due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN analysed_seq INTEGER NOT NULL DEFAULT 0;
CREATE INDEX computer_turns ON matches (id) WHERE computer_due = 1;
CREATE INDEX unanalysed ON matches (id) WHERE analysed_seq < seq;
CREATE INDEX finished_by_channel ON matches (channel_id, finished_at);

CREATE TABLE analyses (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    analysis TEXT NOT NULL,
    PRIMARY KEY (match_id, game, turn)
) WITHOUT ROWID;
