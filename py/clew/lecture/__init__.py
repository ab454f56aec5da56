"""What an algorithm is thinking at any step of its replay, and lessons that make use of that."""
