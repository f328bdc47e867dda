"""Puzzles with proven answers: the collection, the tables at which they are solved, and the editor."""
