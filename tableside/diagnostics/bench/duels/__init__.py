"""The coach against plain opponents. Each deal is played twice, with the seats swapped."""
