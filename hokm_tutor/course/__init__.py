"""What is taught and how it is judged: exercises, puzzles, maxims and mastery. It has no screens."""
