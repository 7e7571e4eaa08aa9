name: healer
description: The student's tree, with the health at which it heals as a param. At 1 it heals whenever it is hurt.

params: { healBelow: 1 }

tree:
  selector:
    - CollectItems
    - GetGun
    - GetKey
    - sequence: [DetectEnemy, DetectBullets]
    - CheckHealth
    - GetAmmo
    - sequence: [MoveToClosestEnemy, succeed: SafeDistanceWithEnemy]
    - sequence: [MoveToExit]

subtrees:
  CollectItems:
    sequence: [ItemAvailable, MoveToClosestItem]
  GetGun:
    sequence: [GunAvailable, MoveToClosestGun]
  GetKey:
    sequence: [KeyAvailable, MoveToClosestKey]
  GetAmmo:
    sequence: [OutOfAmmo, AmmoAvailable, MoveToClosestAmmo]
  CheckHealth:
    sequence: [HealthLow: { below: $healBelow }, HealthAvailable, MoveToClosestHealth]
  ShootEnemy:
    sequence: [not: OutOfAmmo, succeed: CanShoot, TargetClosestEnemy, Shoot]
  DetectEnemy:
    selector:
      - sequence: [EnemyFar, ShootEnemy, AvoidClosestEnemy]
      - sequence: [EnemyClose, EvadeClosestEnemy, ShootEnemy]
      - sequence: [EnemyDanger, EvadeClosestEnemy, ShootEnemy]
      - sequence: [UnderAttack, ShootEnemy]
  DetectBullets:
    sequence:
      - BulletImminent
      - selector: [EvadeClosestBullet, AvoidClosestBullet]
  RunFromEnemy:
    selector: [AvoidClosestEnemy, EvadeClosestEnemy]
  SafeDistanceWithEnemy:
    selector:
      - sequence: [EnemyDanger, RunFromEnemy]
      - sequence: [EnemyClose, RunFromEnemy]
      - sequence: [EnemyFar, RunFromEnemy]
