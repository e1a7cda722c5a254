"""What every other subject uses: sheets, Checks and Saves, Stress and Panic, harm, and owed rolls."""
