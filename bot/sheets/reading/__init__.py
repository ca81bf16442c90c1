"""The steps from a file's bytes to its results, which `bot.sheets.results` takes in turn."""
