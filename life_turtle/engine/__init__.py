"""The bit tricks and the quadtree. The rest of the package knows them as a `Snapshot`."""
