"""The languages that the bot speaks: one gettext catalogue each, read through Babel."""
