"""All SQL: rows in and rows out, with a module for each group of tables."""
