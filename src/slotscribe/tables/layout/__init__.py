"""From a file's cells to rectangles: each with its title, notes, header, sections and rows."""
