"""Bulk runs, their statistics and their executors."""
