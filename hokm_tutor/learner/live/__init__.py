"""A live class: who is in it, what it keeps, and the pages that are open. One process serves them all."""
