"""Arguments on their way to the kernel, and geometries and tables on their way back."""
