"""Who plays whom in a tournament, and who has won it. Entrants are their seedings, counted from 1."""
