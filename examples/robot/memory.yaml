description: The same tree, but it finishes each action before it looks again.
tree:
  memorySelector:
    - Recharge
    - memorySequence: [BatteryLow, GoToDock]
    - Place
    - memorySequence: [Holding, GoToBench]
    - Pick
    - GoToShelf
