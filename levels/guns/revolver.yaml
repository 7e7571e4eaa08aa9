description: Hits hard, and is slow to reload.
damage: 16
cooldownSeconds: 0.4
magazine: 10
reserve: 120
reloadSeconds: 1.5
