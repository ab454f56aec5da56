"""Micromouse: exploring a maze unseen, the quickest run, and the rules of a contest maze."""
