"""The shapes of the plane and of space, regions, meshes, and the queries on them."""
