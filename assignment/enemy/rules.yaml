enemy: enemy.yaml
cases:
  - name: It chases what it sees
    can: Chase runs
    while: PlayerVisible
  - name: It never chases what it cannot see
    never: Chase
    while: PlayerVisible fails
  - name: It never runs at what it cannot see
    never: MoveToTarget
    while: PlayerVisible fails
  - name: It never charges at what it cannot see
    never: Charge
    while: PlayerVisible fails
  - name: It never patrols with the player in sight
    never: Patrol
    while: PlayerVisible
  - name: It patrols when it is alone
    can: Patrol
    while: PlayerVisible fails
  - name: It strikes when the player is near
    can: AttackTarget succeeds
  - name: It never swings at a player who is far away
    never: AttackTarget
    while: PlayerNear(within=2) fails
  - name: It never chases while it swings
    never: Chase runs
    while: AttackTarget runs
  - name: It never fires at a player whom it cannot see
    never: Fire
    while: PlayerVisible fails
  - name: It fires at a player whom it sees
    can: Fire
    while: PlayerVisible
