description: Stands still, and shoots the keeper once.
tree:
  sequence: [TargetClosestEnemy, Shoot]
