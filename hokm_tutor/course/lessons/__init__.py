"""Lessons: exercises as data, and the questions that they ask."""
