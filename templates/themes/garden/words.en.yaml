# What this theme calls each role. docs/reference/languages.md has the keys, and how to replace a whole phrase.
nouns:
  frog: rabbit
  flower: carrot
  log: basket
  stork: fox
  pond: garden
  shore: hedge
  rock: molehill
  bench: burrow
  bed: {name: vegetable plot, with: flower}
  bank: {name: patch, with: pond}
  water: {name: lawn, with: pond}
