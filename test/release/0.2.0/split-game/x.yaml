game: climb.ts
bots: [rash.yaml, wise.yaml]
levels: low
seeds: 3
