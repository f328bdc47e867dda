"""The trained networks, and the array form of the game that they read."""
