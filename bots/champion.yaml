name: champion
description: >-
  Shoots and moves independently, so it fires while it dodges, heals and collects. It holds its fire
  without a clear shot, and fights before it loots.

params:
  healBelow: 0.55
  dodgeSeconds: 0.6
  keepAway: 4

tree:
  sequence:
    - succeed: Fire
    - Move

subtrees:
  Fire:
    selector:
      - sequence: [OutOfAmmo, NextWeapon]
      - sequence: [UnderAttack, TargetClosestEnemy, TargetVisible, Shoot]
      - Reload
  Move:
    selector:
      - Dodge
      - Heal
      - sequence: [OutOfAmmo, MoveToClosestAmmo]
      - Fight
      - Loot
      - MoveToClosestEnemy
      - MoveToExit
  Dodge:
    sequence:
      - BulletImminent: { seconds: $dodgeSeconds }
      - EvadeClosestBullet
  Heal:
    sequence:
      - HealthLow: { below: $healBelow }
      - MoveToClosestHealth
  Fight:
    selector:
      - sequence: [EnemyDanger, EvadeClosestEnemy]
      - sequence:
          - EnemyClose: { within: $keepAway }
          - AvoidClosestEnemy
      - sequence: [UnderAttack, HasGun, MoveToClosestEnemy]
  Loot:
    selector: [MoveToClosestGun, MoveToClosestItem, MoveToClosestKey]
