description: Pass two sentinels. Each is safe only for a moment, which comes a while after its signal.
hint: Stop more than 5 tiles away. In a memorySequence, wait for a signal to start and to end, Wait for as long as it lasted, and then run.
timeLimitSeconds: 30

tiers:
  rest: [2.6, 2.4, 2.2, 2.1, 2, 1.9, 1.8, 1.7, 1.6, 1.5]
  vary: [0, 0.03, 0.06, 0.09, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6]

map: |
  ##################################
  #~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~s~~~~~~~~~~~~~~~~s~~~~~~~~#
  #~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~#
  #@1.............................>#
  ##################################

rooms:
  1: { name: Causeway }

legend:
  s: { enemy: sentinel }

enemies:
  sentinel: { from: sentinel, params: { rest: $rest, vary: $vary } }
