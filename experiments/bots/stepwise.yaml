name: stepwise
description: It shoots on every tick, and chooses where to go with stepwise composites.

tree:
  sequence:
    - succeed:
        sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
    - stepSelector:
        - stepSequence: [BulletImminent: { seconds: 0.4 }, EvadeClosestBullet]
        - stepSequence: [HealthLow, MoveToClosestHealth: { untilArrived: true }]
        - stepSequence: [OutOfAmmo, MoveToClosestAmmo: { untilArrived: true }]
        - stepSequence: [EnemyFar: { within: 8 }, AvoidClosestEnemy]
        - MoveToClosestGun: { untilArrived: true }
        - MoveToClosestKey: { untilArrived: true }
        - MoveToClosestEnemy: { untilArrived: true }
        - MoveToExit: { untilArrived: true }
