"""Playing an encounter thousands of times, to say whether it is fair and what would make it so."""
