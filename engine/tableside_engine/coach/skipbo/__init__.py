"""The coach for Skip-Bo."""
