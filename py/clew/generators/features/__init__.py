"""What can be added to the maze of any generator."""
