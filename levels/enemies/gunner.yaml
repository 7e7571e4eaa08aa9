description: Chases, holds four tiles away, and fires every three seconds.
color: "#e5484d"
health: 60
speed: 4

tree:
  parallel:
    - forever:
        Chase: { holdAt: 4 }
    - forever:
        memorySequence:
          - Idle: { seconds: 1.5, vary: 0.8 }
          - PlayerVisible
          - Fire: { speed: 10, damage: 10 }
          - Wait: { seconds: 1.5 }
