"""Short cuts. Each gives the very maze of an algorithm's plain loop, in whole-array steps."""
