"""Air, countdowns and other numbers that the Warden keeps."""
