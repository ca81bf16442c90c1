"""The numbered migrations. A database's version is the number of them that it has had."""

from importlib.resources import files

from bot.model.errors import StoreError


def migrations() -> list[str]:
    scripts = (each for each in files("bot.store").joinpath("migrations").iterdir() if each.name.endswith(".sql"))
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda each: each.name)]


def migrations_after(version: int) -> list[tuple[int, str]]:
    """What a database at `version` still needs, each with the version that it leads to."""
    scripts = migrations()
    if version > len(scripts):
        raise StoreError(f"the database has format {version} and this bot reads up to {len(scripts)}: upgrade the bot")
    return list(enumerate(scripts, 1))[version:]
