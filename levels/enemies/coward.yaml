description: Runs away while the player is near, and otherwise wanders.
color: "#ffc53d"
health: 30
speed: 2

tree:
  selector:
    - sequence: [PlayerNear: { within: 5 }, Flee: { pace: 2 }]
    - Wander: { seconds: 1.5 }
