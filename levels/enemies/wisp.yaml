description: Wanders, and hurts a player in sight. Its armour stops nine tenths of every built-in gun but the rapid.
color: "#8fd3ff"
health: 60
armour: { cannon: 0.9, pistol: 0.9, revolver: 0.9 }

params: { damage: 10, walkSpeed: 1.5 }
tree:
  parallel:
    - forever:
        ChangeSpot: { speed: $walkSpeed, within: 2 }
    - forever:
        memorySequence:
          - Idle: { seconds: 1.5, vary: 0.9 }
          - FindTarget: { within: 100 }
          - AttackTarget: { damage: $damage, seconds: 0, reach: 100 }
