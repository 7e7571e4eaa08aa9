name: dodger
description: >-
  Each answer to a threat is the last order of its tick, so it really takes effect. A param of 1 picks
  Evade, and 0 picks Avoid.

params: { evadeBullets: 1, evadeEnemies: 0 }

tree:
  sequence:
    - succeed:
        sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
    - selector:
        - sequence: [BulletImminent: { seconds: 0.4 }, FromBullet]
        - sequence: [HealthLow, MoveToClosestHealth]
        - sequence: [OutOfAmmo, MoveToClosestAmmo]
        - sequence: [EnemyFar, FromEnemy]
        - MoveToClosestGun
        - MoveToClosestKey
        - MoveToClosestEnemy
        - MoveToExit

subtrees:
  FromBullet:
    selector:
      - sequence: [Chance: { probability: $evadeBullets }, EvadeClosestBullet]
      - AvoidClosestBullet
  FromEnemy:
    selector:
      - sequence: [Chance: { probability: $evadeEnemies }, EvadeClosestEnemy]
      - AvoidClosestEnemy
