description: An enemy that attacks when it sees the player, and otherwise patrols.

cases:
  - name: a reactive selector drops the patrol as soon as the player is seen
    tree: &enemy
      selector:
        - sequence: [SeesPlayer, Attack]
        - Patrol
    script: { SeesPlayer: FFSSF, Attack: R, Patrol: R }
    expect:
      - SeesPlayer:F Patrol:R => R
      - SeesPlayer:F Patrol:R => R # the guard is asked again on every tick
      - SeesPlayer:S Attack:R halt:Patrol => R # the attack starts, and then the patrol is halted
      - SeesPlayer:S Attack:R => R # the guard still holds, so the attack goes on
      - SeesPlayer:F halt:Attack Patrol:R => R

  - name: an attack that fails falls through to the patrol in the same tick
    tree: *enemy
    script: { SeesPlayer: S, Attack: RF, Patrol: R }
    expect:
      - SeesPlayer:S Attack:R => R
      - SeesPlayer:S Attack:F Patrol:R => R

  - name: a memory selector does not look up until the patrol ends
    tree:
      memorySelector:
        - sequence: [SeesPlayer, Attack]
        - Patrol
    script: { SeesPlayer: FS, Attack: R, Patrol: RRS }
    expect:
      - SeesPlayer:F Patrol:R => R
      - Patrol:R => R
      - Patrol:S => S
      - SeesPlayer:S Attack:R => R
