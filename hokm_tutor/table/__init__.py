"""The contract with the page: a scene, the commands that come back, a timeline of cards, and the host."""
