"""Benchmarks, the doctor, and the tour of every screen."""
