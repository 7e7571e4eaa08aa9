name: best
description: The strongest single tree that is known for the trials and level 2. Each trial has a subtree of its name.

params:
  dodgeSeconds: 0.15
  healBelow: 0.36
  tooNear: 3.8
  tooFar: 4.2

tree:
  selector:
    - Timing
    - Hurry
    - sequence: [succeed: Fire, Move]

subtrees:
  Fire:
    selector:
      - Count
      - sequence:
          - selector: [Priority, ChooseTarget: { healthAtMost: 0.99 }, ChooseTarget]
          - succeed: Weapon
          - TargetVisible
          - Shoot
      - Reload
  Move:
    selector:
      - Cover
      - Dodge
      - Ration
      - Errand
      - Distance
      - Engage
      - MoveToClosestGun
      - MoveToClosestKey
      - MoveToExit
      - MoveToClosestEnemy
      - Search
  # Against these two it is safest to move no more than it must.
  Engage:
    selector:
      - sequence:
          - selector: [TargetIs: { kind: archer }, TargetIs: { kind: marksman }]
          - TargetVisible
          - Stop
      - MoveToTarget

  Dodge:
    sequence:
      - BulletImminent: { seconds: $dodgeSeconds }
      - EvadeClosestBullet
  Distance:
    sequence:
      - TargetIs: { kind: duelist }
      - selector:
          - sequence: [TargetIs: { within: $tooNear }, AvoidClosestEnemy]
          - sequence: [TargetIs: { within: $tooFar }, Stop]
          - MoveToTarget
  Priority:
    selector:
      - ChooseTarget: { kind: mender }
      - ChooseTarget: { kind: shaman }
  Weapon:
    selector:
      - sequence: [TargetIs: { kind: knight }, ChooseGun: { gun: cannon }]
      - sequence: [TargetIs: { kind: troll }, ChooseGun: { gun: revolver }]
      - sequence: [TargetIs: { kind: wisp }, ChooseGun: { gun: rapid }]
      - sequence: [not: { AmmoLow: { gun: cannon, below: 0.01 } }, ChooseGun: { gun: cannon }]
      - ChooseGun: { gun: revolver }
  Ration:
    selector:
      - sequence: [HealthLow: { below: $healBelow }, MoveToClosestHealth]
      - sequence: [OutOfAmmo, MoveToClosestAmmo]
  # Under limited sight the signal cannot be seen from cover, so it waits.
  Cover:
    memorySequence:
      - TargetIs: { kind: marksman, signalling: true }
      - not: { repeatUntilFail: { sequence: [TargetIs: { signalling: true }, TakeCover] } }
      - selector: [HasTarget, Wait: { seconds: 0.5 }]
  Hurry:
    sequence:
      - EnemiesNear: { kind: golem, within: 100 }
      - selector: [MoveToClosestKey, MoveToExit, Explore]
  Search: Explore

  Errand:
    selector:
      - sequence: [TargetIs: { kind: idol }, not: OutOfAmmo, RememberPlace: { key: post }, MoveToTarget]
      - sequence:
          - not: { Is: { key: post, value: false } }
          - selector:
              - MoveToExit
              - sequence: [OutOfAmmo, selector: [MoveToClosestAmmo, Explore]]
              - MoveToPlace: { key: post }

  Count:
    sequence:
      - ChooseTarget: { kind: clam }
      - succeed:
          selector:
            - sequence:
                - TargetIs: { signalling: true }
                - succeed:
                    sequence: [not: { Is: { key: counted } }, Set: { key: counted }, Add: { key: signals }]
                - AtLeast: { key: signals, amount: 3 }
                - Shoot
            - sequence:
                - not: { TargetIs: { signalling: true } }
                - Set: { key: counted, value: false }
                - AtLeast: { key: signals, amount: 3 }
                - Set: { key: signals, value: 0 }

  Timing:
    memorySequence:
      - ChooseTarget: { kind: sentinel }
      - not:
          repeatUntilFail:
            sequence: [not: { ChooseTarget: { kind: sentinel, within: 5.5 } }, MoveToExit]
      - Stop
      - not: { repeatUntilFail: { TargetIs: { signalling: true } } }
      - not: { repeatUntilFail: { not: { TargetIs: { signalling: true } } } }
      - not:
          repeatUntilFail:
            sequence: [TargetIs: { signalling: true }, Add: { key: ticks }]
      - not:
          repeatUntilFail:
            sequence: [Add: { key: ticks, amount: -1 }, AtLeast: { key: ticks }]
      - MoveToExit
      - Wait: { seconds: 1.5 }
