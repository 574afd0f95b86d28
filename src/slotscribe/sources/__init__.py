"""What SOURCE and TABLES name: a file, a folder, a Hub id or a benchmark, and its split."""
