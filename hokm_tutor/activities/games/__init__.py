"""Whole games at the table: a round, a match, the house rules, a replay and a review."""
