"""A learner: their record, where it is stored, and their class."""
