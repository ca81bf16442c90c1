# Two set-ups. Run one of them, never both: they would share a token. See docs/scaling.md.
#   docker compose --profile sqlite up -d      one process and one file
#   docker compose --profile postgres up -d    two processes with a shard each; .env needs POSTGRES_PASSWORD

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  volumes: [data:/data]

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres: {condition: service_healthy}

x-shard-settings: &shard-settings
  BACKGAMMON_DATABASE: postgresql://backgammon@postgres/backgammon
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  BACKGAMMON_SHARD_COUNT: "2"

services:
  bot:
    <<: *bot
    profiles: [sqlite]
    environment:
      BACKGAMMON_DATABASE: /data/backgammon.db

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      BACKGAMMON_SHARD_IDS: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *shard-settings
      BACKGAMMON_SHARD_IDS: "1"

  postgres:
    image: postgres:15-bookworm
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: backgammon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=backgammon]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
