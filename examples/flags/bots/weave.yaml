description: Everyone attacks, and swerves round defenders. The outer two give them a wide berth.
tree:
  sequence:
    - selector:
        - sequence: [HasFlag, GoHome]
        - GoToFlag
        - ChaseCarrier
        - GoHome
    - succeed: { sequence: [not: InOwnHalf, Threatened, Swerve] }
subtrees:
  Threatened:
    selector:
      - FoeNear: { within: 3 }
      - sequence: [not: { Is: { key: number, value: 2 } }, FoeNear: { within: 5 }]
