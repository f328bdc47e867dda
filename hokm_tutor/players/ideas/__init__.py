"""What tells two moves apart on sampled deals: the idea behind the better one, and the fact that decides it."""
