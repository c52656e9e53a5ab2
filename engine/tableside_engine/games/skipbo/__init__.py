"""Skip-Bo, SB-1 to SB-16."""
