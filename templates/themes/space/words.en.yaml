# What this theme calls each role. docs/reference/languages.md has the keys, and how to replace a whole phrase.
nouns:
  frog: rocket
  flower: star
  log: asteroid
  stork: flying saucer
  pond: galaxy
  shore: orbit
  rock: moon
  bench: planet
  family: {name: fleet, with: frog}
  leapfrog: {name: slingshot, with: frog}
  bed: {name: cargo bay, with: flower}
  nest: {name: hangar, with: stork}
  bank: {name: base, with: pond}
  water: {name: sky, with: pond}
phrases:
  trails.goal: "Lay a course across the [pond], collect [flowers] on the way, and fly Home. The [frog] with the most [flowers] wins!"
