description: Everyone guards, and two break out once the foes have left their own half empty.
tree:
  selector:
    - sequence: [HasFlag, GoHome]
    - sequence: [InOwnHalf, ChaseCarrier]
    - sequence: [not: InOwnHalf, GoToFlag]
    - ChaseIntruder
    - sequence: [FoesAway: { atLeast: 3 }, not: { Is: { key: number, value: 2 } }, GoToFlag]
    - Guard
