"""Discord's HTTP routes. Paths are spelt as in its OpenAPI file."""
