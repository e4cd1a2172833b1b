nouns:
  frog: {name: lapin, plural: lapins, gender: m}
  flower: {name: carotte, plural: carottes, gender: f}
  log: {name: panier, plural: paniers, gender: m}
  stork: {name: renard, plural: renards, gender: m}
  pond: {name: jardin, plural: jardins, gender: m}
  shore: {name: haie, plural: haies, gender: f}
  rock: {name: taupinière, plural: taupinières, gender: f}
  bench: {name: terrier, plural: terriers, gender: m}
  bed: {name: potager, plural: potagers, gender: m, with: flower}
  nest: {name: tanière, plural: tanières, gender: f, with: stork}
  bank: {name: parcelle, plural: parcelles, gender: f, with: pond}
  water: {name: pelouse, plural: pelouses, gender: f, with: pond}
