"""Mines the shipped puzzles from played rounds."""
