nouns:
  frog: {name: grenouille, plural: grenouilles, gender: f}
  flower: {name: fleur, plural: fleurs, gender: f}
  log: {name: rondin, plural: rondins, gender: m}
  stork: {name: cigogne, plural: cigognes, gender: f}
  pond: {name: mare, plural: mares, gender: f}
  shore: {name: plage, plural: plages, gender: f}
  rock: {name: rocher, plural: rochers, gender: m}
  bench: {name: banc, plural: bancs, gender: m}
  leapfrog: {name: saute-mouton, plural: saute-mouton, gender: m, with: frog}
  bed: {name: parterre, plural: parterres, gender: m, with: flower}
  nest: {name: nid, plural: nids, gender: m, with: stork}
  bank: {name: rive, plural: rives, gender: f, with: pond}
  water: {name: eau, plural: eaux, gender: f, with: pond}
  pad: {name: nénuphar, plural: nénuphars, gender: m, with: pond}
  reed: {name: roseau, plural: roseaux, gender: m, with: pond}
