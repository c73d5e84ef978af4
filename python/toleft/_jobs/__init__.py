"""The calls on whole layers, each with its result."""
