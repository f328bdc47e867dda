"""Teaching a class: its code, the projector, problems for paper, results, and a tournament of bots."""
