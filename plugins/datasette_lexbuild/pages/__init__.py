"""A module for each page. A page reads through the library, and names its template."""
