description: Light shots, and many of them.
damage: 6
cooldownSeconds: 0.2
magazine: 50
reserve: 500
reloadSeconds: 1
