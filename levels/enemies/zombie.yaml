description: Patrols its spawn area, chases a player who comes near, and hurts by touch.
color: "#46a758"
health: 40
speed: 1.8
spawnRadius: 2.5

tree:
  sequence:
    - throttle: { seconds: 0.2, child: MeasureDistance }
    - record: { key: dying, child: Dying }
    - record: { key: near, child: { DistanceBelow: { name: Near, tiles: 7 } } }
    - record: { key: close, child: { DistanceBelow: { name: Close, tiles: 1.2 } } }
    - selector:
        - sequence: [Is: { key: dying }, Die]
        - sequence: [Is: { key: close }, HurtPlayer: { damage: 5 }]
        - sequence: [Is: { key: near }, FacePlayer, Chase: { pace: 2 }]
        - Patrol

subtrees:
  Patrol:
    selector:
      - selector:
          - memorySequence: [Chance: { probability: 0.02 }, Idle: { seconds: 1 }]
          - MoveForward
      - TurnAround
