"""Results, ratings and the rankings that follow from them."""
