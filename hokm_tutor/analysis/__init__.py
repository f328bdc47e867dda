"""What can be worked out exactly: the deals that fit a view, their odds, and play with open hands."""
