"""Lessons: exercises as data, the questions that they ask, and the sessions that put them on the table."""
