description: Shoots whatever it sees while it backs away. That one trick wins level 1.
tree:
  selector:
    - sequence: [TargetClosestEnemy, EnemyFar: { within: 20 }, Shoot, AvoidClosestEnemy]
    - MoveToClosestAmmo
    - MoveToClosestHealth
    - MoveToClosestGun
    - MoveToClosestKey
    - MoveToClosestEnemy
    - MoveToExit
