"""The benchmarks: where their files are and how they read."""
