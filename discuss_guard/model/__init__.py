"""What a discussion is, how its rounds are counted, and what a check finds. Pure."""
