name: Avoid or evade
description: Is it better to back away from a threat or to sidestep it? Bullets and enemies are asked apart.
bots:
  - { bot: bots/dodger.yaml, name: evades bullets and avoids enemies }
  - { bot: bots/dodger.yaml, name: evades both, params: { evadeEnemies: 1 } }
  - { bot: bots/dodger.yaml, name: avoids both, params: { evadeBullets: 0 } }
  - { bot: bots/dodger.yaml, name: avoids bullets and evades enemies, params: { evadeBullets: 0, evadeEnemies: 1 } }
levels: level-1
seeds: 1000
