description: Wanders, and summons its room's imps again and again.
color: "#ab4aba"
health: 200
speed: 1.5

params: { rest: 1.5 }
tree:
  parallel:
    - forever:
        ChangeSpot: { speed: 1.5, within: 2 }
    - forever:
        memorySequence: [succeed: Summon, Idle: { seconds: $rest, vary: 0.5 }]
