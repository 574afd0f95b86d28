"""Tables, their schemas and their files."""
