"""Working from a learner's record: the daily review, testing out, the trainer and the progress page."""
