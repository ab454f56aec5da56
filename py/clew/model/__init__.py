"""The values that every part shares: mazes, solutions and traces, and the ways to edit a maze."""
