"""Reading and writing files, here and on the Hub."""
