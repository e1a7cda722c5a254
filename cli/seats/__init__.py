"""Which player has which character, and what a seat may do. It is shared by the phones and Discord."""
