"""State in, SVG or a matplotlib figure out. Nothing here knows about widgets."""
