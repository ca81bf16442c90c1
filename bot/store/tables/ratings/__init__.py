"""Results, and all that is worked out from them."""
