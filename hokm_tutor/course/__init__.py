"""Exercises, sessions at the table and progress: the course, without a browser."""
