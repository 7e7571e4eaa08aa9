description: The heaviest shot, with the fewest to spare.
damage: 30
cooldownSeconds: 0.45
magazine: 8
reserve: 32
reloadSeconds: 2
