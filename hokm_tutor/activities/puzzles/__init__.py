"""Puzzles at the table: choosing, solving, exploring, making and sending."""
