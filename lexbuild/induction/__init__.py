"""Clauses to argument structures: one EM loop, the slots model and the flat model."""
