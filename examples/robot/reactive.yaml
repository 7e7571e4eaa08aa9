description: Looks at everything again in every tick.
tree:
  selector:
    - Recharge
    - sequence: [BatteryLow, GoToDock]
    - Place
    - sequence: [Holding, GoToBench]
    - Pick
    - GoToShelf
