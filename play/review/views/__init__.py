"""The pages under /hands/."""
