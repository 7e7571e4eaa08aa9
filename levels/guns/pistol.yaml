description: The first gun in both levels.
damage: 10
cooldownSeconds: 0.25
magazine: 10
reserve: 140
reloadSeconds: 0.75
