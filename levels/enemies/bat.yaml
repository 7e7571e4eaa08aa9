description: The zombie's tree with idling in place of the patrol. It flies, over holes too.
color: "#8e4ec6"
health: 20
speed: 2.6
flies: true

tree:
  sequence:
    - throttle: { seconds: 0.2, child: MeasureDistance }
    - record: { key: dying, child: Dying }
    - record: { key: near, child: { DistanceBelow: { name: Near, tiles: 7 } } }
    - record: { key: close, child: { DistanceBelow: { name: Close, tiles: 1.2 } } }
    - selector:
        - sequence: [Is: { key: dying }, Die]
        - sequence: [Is: { key: close }, HurtPlayer: { damage: 3 }]
        - sequence: [Is: { key: near }, FacePlayer, Chase: { pace: 2 }]
        - Idle: { seconds: 1 }
