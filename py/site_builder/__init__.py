"""What build.py runs once the environment is set up."""
