"""What is done in a live class, where all pages share a process."""
