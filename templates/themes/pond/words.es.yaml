nouns:
  frog: {name: rana, plural: ranas, gender: f}
  flower: {name: flor, plural: flores, gender: f}
  log: {name: tronco, plural: troncos, gender: m}
  stork: {name: cigüeña, plural: cigüeñas, gender: f}
  pond: {name: charca, plural: charcas, gender: f}
  shore: {name: playa, plural: playas, gender: f}
  rock: {name: roca, plural: rocas, gender: f}
  bench: {name: banco, plural: bancos, gender: m}
  bed: {name: parterre, plural: parterres, gender: m, with: flower}
  nest: {name: nido, plural: nidos, gender: m, with: stork}
  bank: {name: orilla, plural: orillas, gender: f, with: pond}
  water: {name: agua, plural: aguas, gender: f, vowel: yes, with: pond}
  pad: {name: nenúfar, plural: nenúfares, gender: m, with: pond}
  reed: {name: junco, plural: juncos, gender: m, with: pond}
