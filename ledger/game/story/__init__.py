"""What the table writes down about the story."""
