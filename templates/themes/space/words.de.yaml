nouns:
  frog: {name: Rakete, plural: Raketen, gender: f}
  flower: {name: Stern, plural: Sterne, gender: m}
  log: {name: Asteroid, plural: Asteroiden, gender: m, declined: Asteroiden}
  stork: {name: Ufo, plural: Ufos, gender: n}
  pond: {name: Galaxie, plural: Galaxien, gender: f}
  shore: {name: Umlaufbahn, plural: Umlaufbahnen, gender: f}
  rock: {name: Mond, plural: Monde, gender: m}
  bench: {name: Planet, plural: Planeten, gender: m, declined: Planeten}
  family: {name: Flotte, plural: Flotten, gender: f, with: frog}
  bed: {name: Laderampe, plural: Laderampen, gender: f, with: flower}
  nest: {name: Hangar, plural: Hangars, gender: m, with: stork}
  bank: {name: Basis, plural: Basen, gender: f, with: pond}
  water: {name: Himmel, plural: Himmel, gender: m, with: pond}
phrases:
  trails.goal: "Lege einen Kurs durch [den pond], sammle unterwegs [flowers] und fliege ins Ziel. [Der frog] mit [den meisten flowers] gewinnt!"
