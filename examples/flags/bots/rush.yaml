description: Everyone attacks, and nobody guards.
tree:
  sequence:
    - selector:
        - sequence: [HasFlag, GoHome]
        - GoToFlag
        - ChaseCarrier
        - GoHome
    - succeed: { sequence: [not: InOwnHalf, FoeNear: { within: 3 }, Swerve] }
