"""The game itself: cards, rules, a round, a match and what each seat sees."""
