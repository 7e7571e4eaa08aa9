# Your bot. Its tree is ticked twenty times a second, from the top.
description: Shoots what it sees, and explores until it finds the exit. It has no other skill yet.

tree:
  # The gun and the legs work at the same time, so each has a branch of its own.
  sequence:
    - succeed: Attack
    - Move

subtrees:
  Attack:
    sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
  Move:
    selector: [MoveToClosestGun, MoveToClosestKey, MoveToExit, Explore, MoveToClosestEnemy]
