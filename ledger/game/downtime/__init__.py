"""Between the fights: the calendar, rest, treatments, training, contractors and shore leave."""
