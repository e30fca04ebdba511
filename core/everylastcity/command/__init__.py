"""What a seat's orders mean, worked out from that seat's knowledge alone."""
