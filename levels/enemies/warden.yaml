description: The tutorial's boss. Aimed shots, a stream below 60% health, and a spray below 20%.
color: "#d6409f"
health: 500
radius: 0.9
boss: true

tree:
  selector:
    - sequence: [HealthLow: { below: 0.2 }, Spray]
    - sequence: [HealthLow: { below: 0.6 }, Stream]
    - AimedShot

subtrees:
  AimedShot:
    memorySequence:
      - Idle: { seconds: 1 }
      - Fire: { speed: 15, damage: 10 }
  Stream:
    memorySequence:
      - Idle: { seconds: 1.2 }
      - repeat:
          times: 4
          child:
            memorySequence:
              - Fire: { speed: 15, damage: 10 }
              - Wait: { seconds: 0.15 }
  Spray:
    memorySequence:
      - Idle: { seconds: 0.6 }
      - Fire: { bullets: 5, fanDegrees: 100, spreadDegrees: 15, speed: 12, damage: 10 }
