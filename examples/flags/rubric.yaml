name: Capture the flag
game: game.ts
seeds: 50
precision: 2
criteria:
  - name: Takes an undefended flag
    points: 20
    against: idle
    measure: win
    atLeast: 0.95
  - name: Beats a rush
    points: 40
    against: bots/rush.yaml
    measure: win
    zeroAt: 0.2
    fullAt: 0.8
  - name: Scores against squads that it has not met
    points: 40
    against: bots/rush.yaml
    hiddenAgainst: [bots/weave.yaml, bots/ambush.yaml]
    measure: win
    zeroAt: 0
    fullAt: 0.3
