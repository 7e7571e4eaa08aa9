description: Patrols until it finds the player, runs it down and strikes. Every composite is stepwise.
color: "#12a594"
health: 70
speed: 2.5

tree:
  forever:
    stepSelector:
      - stepSequence:
          - FindTarget: { within: 8 }
          - MoveToTarget: { pace: 2, giveUpAt: 12 }
          - AttackTarget: { damage: 10 }
      - repeatUntilFail:
          stepSequence:
            - not: { FindTarget: { within: 8 } }
            - Patrol

subtrees:
  Patrol:
    Wander: { seconds: 3 }
