description: Wanders, and heals the others in its room faster than a pistol hurts them.
color: "#5be0b3"
health: 100

params: { walkSpeed: 1.5 }
tree:
  parallel:
    - forever:
        ChangeSpot: { speed: $walkSpeed, within: 2 }
    - forever:
        memorySequence: [Wait: { seconds: 0.2 }, HealAlly: { amount: 12 }]
