enemy: enemy.yaml
cases:
  - name: it breaks off its patrol to fire and chase, and goes back to it
    script: { PlayerVisible: FFSSF, PlayerNear: F, HealthLow: F, Fire: S, Chase: R, ChangeSpot: RS }
    expect:
      - PlayerVisible:F PlayerVisible:F ChangeSpot:R => R
      - PlayerVisible:S PlayerNear:F HealthLow:F Fire:S Chase:R halt:ChangeSpot => R
      - PlayerVisible:S PlayerNear:F Chase:R => R
      - PlayerVisible:F halt:Chase PlayerVisible:F ChangeSpot:S => S
    ticks: 4
  - name: it fires wider when it is hurt
    script: { PlayerVisible: S, PlayerNear: F, HealthLow: S, Fire: S, Chase: S }
    expect:
      - PlayerVisible:S PlayerNear:F HealthLow:S Fire:S Chase:S => S
  - name: it strikes when it is near, and chases if it misses
    script: { PlayerVisible: S, PlayerNear: S, FindTarget: SSSF, AttackTarget: RSF, HealthLow: F, Fire: S, Chase: R }
    expect:
      - PlayerVisible:S PlayerNear:S FindTarget:S AttackTarget:R => R
      - PlayerVisible:S PlayerNear:S FindTarget:S AttackTarget:S => S
      - PlayerVisible:S PlayerNear:S FindTarget:S AttackTarget:F HealthLow:F Fire:S Chase:R => R
      - PlayerVisible:S PlayerNear:S FindTarget:F Chase:R => R
  - name: it stops a swing when the player gets away
    script: { PlayerVisible: SSSF, PlayerNear: SFS, FindTarget: S, AttackTarget: R, HealthLow: F, Fire: S, Chase: R, ChangeSpot: S }
    expect:
      - PlayerVisible:S PlayerNear:S FindTarget:S AttackTarget:R => R
      - PlayerVisible:S PlayerNear:F halt:AttackTarget HealthLow:F Fire:S Chase:R => R
      - PlayerVisible:S PlayerNear:S FindTarget:S AttackTarget:R halt:Chase => R
      - PlayerVisible:F halt:AttackTarget PlayerVisible:F ChangeSpot:S => S
