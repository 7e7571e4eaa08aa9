description: Shoots whenever it has a clear shot, and meanwhile stays alive, collects everything and leaves.

tree:
  sequence: [succeed: Attack, selector: [Survive, Fight, Collect, MoveToClosestEnemy, MoveToExit]]

subtrees:
  Attack:
    selector:
      - sequence: [OutOfAmmo, NextWeapon]
      - sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
  Survive:
    selector:
      - sequence: [BulletImminent: { seconds: 0.35 }, EvadeClosestBullet]
      - sequence: [HealthLow: { below: 0.6 }, MoveToClosestHealth]
      - sequence: [OutOfAmmo, MoveToClosestAmmo]
  Fight:
    selector:
      - sequence: [EnemyDanger, EvadeClosestEnemy]
      - sequence: [EnemyFar: { within: 9 }, AvoidClosestEnemy]
      - sequence: [UnderAttack, not: OutOfAmmo, MoveToClosestEnemy]
  Collect:
    selector: [MoveToClosestGun, MoveToClosestKey, MoveToClosestItem]
