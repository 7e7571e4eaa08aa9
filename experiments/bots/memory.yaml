name: memory
description: It shoots on every tick, and chooses where to go with memory composites.

tree:
  sequence:
    - succeed:
        sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
    - memorySelector:
        - memorySequence: [BulletImminent: { seconds: 0.4 }, EvadeClosestBullet]
        - memorySequence: [HealthLow, MoveToClosestHealth: { untilArrived: true }]
        - memorySequence: [OutOfAmmo, MoveToClosestAmmo: { untilArrived: true }]
        - memorySequence: [EnemyFar: { within: 8 }, AvoidClosestEnemy]
        - MoveToClosestGun: { untilArrived: true }
        - MoveToClosestKey: { untilArrived: true }
        - MoveToClosestEnemy: { untilArrived: true }
        - MoveToExit: { untilArrived: true }
