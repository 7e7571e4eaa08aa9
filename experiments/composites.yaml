name: Reactive, memory or stepwise
description: >-
  One tree, whose errands run until the player arrives, built from each kind of composite. A reactive
  selector can interrupt an errand, a memory one cannot, and a stepwise one also spends a tick on each child.
bots: [bots/reactive.yaml, bots/memory.yaml, bots/stepwise.yaml]
levels: [tutorial, level-1]
seeds: 500
