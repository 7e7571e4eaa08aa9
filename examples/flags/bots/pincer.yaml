description: One guards, and two attack.
tree:
  selector:
    - sequence:
        - Is: { key: number, value: 2 }
        - selector: [ChaseCarrier, ChaseIntruder, Guard]
    - sequence:
        - selector:
            - sequence: [HasFlag, GoHome]
            - GoToFlag
            - GoHome
        - succeed: { sequence: [not: InOwnHalf, FoeNear: { within: 3 }, Swerve] }
