description: Level 1's boss. Volleys of 8, then 12 below 80% health, then 16 and rings below 50%. It changes its spot.
color: "#e93d82"
health: 1000
radius: 0.9
boss: true

params: { fan: 172, speed: 8, damage: 10 }

tree:
  memorySequence:
    - repeat:
        times: 3
        child:
          memorySequence:
            - Idle: { seconds: 1.1 }
            - Volley
    - ChangeSpot: { speed: 6, within: 5 }
    - succeed: Ring

subtrees:
  Volley:
    selector:
      - sequence:
          - HealthLow: { below: 0.5 }
          - Fire: { bullets: 16, fanDegrees: $fan, spreadDegrees: 10, speed: $speed, damage: $damage }
      - sequence:
          - HealthLow: { below: 0.8 }
          - Fire: { bullets: 12, fanDegrees: $fan, spreadDegrees: 10, speed: $speed, damage: $damage }
      - Fire: { bullets: 8, fanDegrees: $fan, spreadDegrees: 10, speed: $speed, damage: $damage }
  Ring:
    sequence:
      - HealthLow: { below: 0.5 }
      - Fire: { bullets: 20, fanDegrees: 360, spreadDegrees: 10, speed: 6, damage: $damage }
