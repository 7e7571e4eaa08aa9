description: Idles, winds up, charges to where the player was, then fires a ring.
color: "#f76b15"
health: 200

tree:
  memorySequence:
    - Idle: { seconds: 1.5 }
    - Wait: { name: wind up, seconds: 1 }
    - Charge: { speed: 8 }
    - Fire: { bullets: 18, fanDegrees: 360, spreadDegrees: 10, speed: 5, damage: 20 }
