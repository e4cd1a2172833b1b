# What this theme calls each role. docs/reference/languages.md has the keys, and how to replace a whole phrase.
nouns:
  frog: frog
  flower: flower
  log: log
  stork: stork
  pond: pond
  shore: shore
  rock: rock
  bench: bench
  # Each of these gives way to a plain word when the role that it goes with is renamed.
  leapfrog: {name: leapfrog, with: frog}
  bed: {name: flower bed, with: flower}
  nest: {name: nest, with: stork}
  bank: {name: bank, with: pond}
  water: {name: water, with: pond}
  pad: {name: lily pad, with: pond}
  reed: {name: reed, with: pond}
