nouns:
  frog: {name: conejo, plural: conejos, gender: m}
  flower: {name: zanahoria, plural: zanahorias, gender: f}
  log: {name: cesta, plural: cestas, gender: f}
  stork: {name: zorro, plural: zorros, gender: m}
  pond: {name: huerto, plural: huertos, gender: m}
  shore: {name: seto, plural: setos, gender: m}
  rock: {name: topera, plural: toperas, gender: f}
  bench: {name: madriguera, plural: madrigueras, gender: f}
  bed: {name: bancal, plural: bancales, gender: m, with: flower}
  bank: {name: parcela, plural: parcelas, gender: f, with: pond}
  water: {name: césped, plural: céspedes, gender: m, with: pond}
