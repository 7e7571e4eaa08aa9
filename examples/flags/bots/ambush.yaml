description: One guards the flag. Two wait at the halfway line, and break out once no foe is defending.
tree:
  selector:
    - sequence:
        - Is: { key: number, value: 2 }
        - selector: [ChaseCarrier, ChaseIntruder, Guard]
    - sequence: [HasFlag, GoHome]
    - sequence: [InOwnHalf, ChaseCarrier]
    - sequence: [not: InOwnHalf, Raid]
    - ChaseIntruder
    - sequence: [FoesAway: { atLeast: 3 }, GoToFlag]
    - GoToLine
subtrees:
  Raid:
    sequence:
      - selector: [GoToFlag, ChaseCarrier, GoHome]
      - succeed: { sequence: [FoeNear: { within: 3 }, Swerve] }
