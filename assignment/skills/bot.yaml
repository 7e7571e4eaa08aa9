# Your bot. Its tree is ticked twenty times a second, from the top.
description: Shoots what it sees, and leaves when it can. It has no skill yet.

tree:
  # The gun and the legs work at the same time, so each has a branch of its own.
  sequence:
    - succeed: Attack
    - Move

subtrees:
  Attack:
    sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
  # Put the branches for new skills first, since the first that does not fail gives the order.
  Move:
    selector: [MoveToClosestGun, MoveToClosestKey, MoveToExit, Approach, Stop]
  # An order stands until the next one, so without Stop a sidestep would never end.
  Approach:
    sequence: [not: TargetVisible, MoveToClosestEnemy]
