name: Behaviour tree bot
seeds: 30
precision: 2

criteria:
  - { name: Wins the tutorial, points: 35, levels: tutorial, measure: win, zeroAt: 0, fullAt: 0.9 }
  - { name: Wins level 1, points: 35, levels: level-1, measure: win, zeroAt: 0, fullAt: 0.8 }
  - { name: Finds the hidden items, points: 20, measure: items, zeroAt: 0, fullAt: 3.8 }
  - name: Wins in good health
    points: 10
    levels: level-1
    measure: health
    over: wins
    zeroAt: 100
    fullAt: 700
    scaledBy: Wins level 1
