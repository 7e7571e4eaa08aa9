name: reactive
description: It shoots on every tick, and chooses where to go with reactive composites.

tree:
  sequence:
    - succeed:
        sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
    - selector:
        - sequence: [BulletImminent: { seconds: 0.4 }, EvadeClosestBullet]
        - sequence: [HealthLow, MoveToClosestHealth: { untilArrived: true }]
        - sequence: [OutOfAmmo, MoveToClosestAmmo: { untilArrived: true }]
        - sequence: [EnemyFar: { within: 8 }, AvoidClosestEnemy]
        - MoveToClosestGun: { untilArrived: true }
        - MoveToClosestKey: { untilArrived: true }
        - MoveToClosestEnemy: { untilArrived: true }
        - MoveToExit: { untilArrived: true }
