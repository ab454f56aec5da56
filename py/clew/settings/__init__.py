"""From settings to a maze, or to a batch of them."""
