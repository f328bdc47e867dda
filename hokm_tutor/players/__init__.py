"""Named principles, the bots and the coach. Each gets a view, never a round."""
