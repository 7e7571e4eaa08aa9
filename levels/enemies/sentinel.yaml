description: >-
  Burns a player within 5 tiles, except while it rests. It signals for about a second and a half, waits for as long again, and then rests.
color: "#ffb224"
health: 100000
spawnRadius: 0
flies: true

params: { rest: 2.5, vary: 0 }
tree:
  parallel:
    - forever:
        sequence:
          - not: { Is: { key: resting } }
          - FindTarget: { within: 5 }
          - AttackTarget: { damage: 400, seconds: 0, reach: 5 }
    - forever:
        memorySequence:
          - Set: { key: resting, value: false }
          - Idle: { seconds: 2, vary: 0.9 }
          - Signal: { seconds: 1.5, vary: $vary }
          - EchoSignal
          - Set: { key: resting }
          - Wait: { seconds: $rest }
