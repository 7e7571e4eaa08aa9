description: Everyone runs straight at the flag, and nobody guards.
tree:
  selector:
    - sequence: [HasFlag, GoHome]
    - GoToFlag
    - ChaseCarrier
    - GoHome
