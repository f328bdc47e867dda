"""A lesson at the table: its drills, its example, its short game and its experiments."""
