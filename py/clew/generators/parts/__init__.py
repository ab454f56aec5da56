"""What several generators, or masks, share."""
