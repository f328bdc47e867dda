"""Teaching a class: problems for the projector and for paper, results, and a tournament of bots."""
