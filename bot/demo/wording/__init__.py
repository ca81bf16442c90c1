"""The demo's own words, and the language that it is shown in."""
