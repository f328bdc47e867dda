"""Master deals: whole rounds that turn on a few decisions, with their stored reviews."""
