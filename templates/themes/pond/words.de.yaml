nouns:
  frog: {name: Frosch, plural: Frösche, gender: m}
  flower: {name: Blüte, plural: Blüten, gender: f}
  log: {name: Baumstamm, plural: Baumstämme, gender: m}
  stork: {name: Storch, plural: Störche, gender: m}
  pond: {name: Teich, plural: Teiche, gender: m}
  shore: {name: Strand, plural: Strände, gender: m}
  rock: {name: Felsen, plural: Felsen, gender: m}
  bench: {name: Bank, plural: Bänke, gender: f}
  leapfrog: {name: Bocksprung, plural: Bocksprünge, gender: m, with: frog}
  bed: {name: Beet, plural: Beete, gender: n, with: flower}
  nest: {name: Nest, plural: Nester, gender: n, with: stork}
  bank: {name: Ufer, plural: Ufer, gender: n, with: pond}
  water: {name: Wasser, plural: Wasser, gender: n, with: pond}
  pad: {name: Seerosenblatt, plural: Seerosenblätter, gender: n, with: pond}
  reed: {name: Schilfrohr, plural: Schilfrohre, gender: n, with: pond}
