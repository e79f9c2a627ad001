"""Fit the model to clauses by EM: first the background, then each verb by itself."""
