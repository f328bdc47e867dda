"""What one does at the table. Each activity gives a scene, whose parts carry what they do."""
