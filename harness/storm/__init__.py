"""Many matches and a tournament, played through failing requests, outages and kills, and what came of them."""
