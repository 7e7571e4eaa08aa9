description: The hunter is stepwise throughout, so exactly one leaf is ticked on each tick.

cases:
  - name: a hunter patrols until it finds a target, then runs it down and attacks
    enemy: hunter
    script: { FindTarget: FFS, Wander: RS, MoveToTarget: RS, AttackTarget: RS }
    expect:
      - FindTarget:F => R # the hunt fails, so the selector moves on
      - FindTarget:F => R # under "not", so the patrol may start
      - Wander:R => R
      - Wander:S => R # the patrol repeats
      - FindTarget:S => R # which ends it; "forever" starts the tree again
      - FindTarget:S => R
      - MoveToTarget:R => R
      - MoveToTarget:S => R
      - AttackTarget:R => R
      - AttackTarget:S => R
      - FindTarget:S => R
