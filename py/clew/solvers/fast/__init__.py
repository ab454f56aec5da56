"""Short cuts. Each says what it needs of a maze, and is tested against a plain loop or SciPy."""
