"""`datasets` builders for the benchmarks."""
