"""What the call and the cards seem to say, and how often it is so. Unlike counting, all of it is a guess."""
