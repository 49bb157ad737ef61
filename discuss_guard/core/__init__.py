"""State, the comparison, outline reading and the rules. Pure: nothing here does I/O."""
