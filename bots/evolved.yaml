name: evolved
description: "Made by: btlab evolve student --levels dungeon-0..99 --episodes 30000 --seed 2"
tree:
  selector:
    - MoveToClosestItem
    - sequence: [ OutOfAmmo, MoveToClosestGun ]
    - MoveToClosestKey
    - sequence:
        - selector: [ { sequence: [ TargetClosestEnemy, Shoot ] }, HasGun ]
        - BulletImminent: { seconds: 0.19 }
        - EvadeClosestBullet
    - sequence: [ OutOfAmmo, MoveToClosestAmmo ]
    - sequence:
        - MoveToClosestEnemy
        - selector:
            - sequence: [ { EnemyDanger: { within: 0.75 } }, EvadeClosestEnemy ]
            - succeed:
                selector:
                  - sequence: [ EnemyDanger, AvoidClosestEnemy ]
                  - sequence: [ { EnemyFar: { within: 15 } }, AvoidClosestEnemy ]
    - MoveToClosestHealth
    - MoveToExit
