"""Training for the expert's networks. `python -m tools.training --help` says how to run it."""
