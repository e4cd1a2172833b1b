nouns:
  frog: {name: Hase, plural: Hasen, gender: m, declined: Hasen}
  flower: {name: Möhre, plural: Möhren, gender: f}
  log: {name: Korb, plural: Körbe, gender: m}
  stork: {name: Fuchs, plural: Füchse, gender: m}
  pond: {name: Garten, plural: Gärten, gender: m}
  shore: {name: Hecke, plural: Hecken, gender: f}
  rock: {name: Erdhügel, plural: Erdhügel, gender: m}
  bench: {name: Höhle, plural: Höhlen, gender: f}
  bed: {name: Beet, plural: Beete, gender: n, with: flower}
  nest: {name: Fuchsbau, plural: Fuchsbaue, gender: m, with: stork}
  bank: {name: Gartenrand, plural: Gartenränder, gender: m, with: pond}
  water: {name: Rasen, plural: Rasen, gender: m, with: pond}
phrases:
  trails.goal: "Lege einen Pfad durch [den pond], sammle unterwegs [flowers] und hoppele ins Ziel. [Der frog] mit [den meisten flowers] gewinnt!"
