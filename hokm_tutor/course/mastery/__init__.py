"""What the answers add up to: mastery by skill, the daily review, and the pages that show and keep them."""
