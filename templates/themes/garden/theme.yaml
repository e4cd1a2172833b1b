about: Rabbits, carrots, baskets and a fox.

palette:
  pond: Light Green
  border: Brown
  reed: Brown
  light: White
  tile: Mistletoe Green
  leap: Red
  log: Brown
  flower: Orange
  spinner: Orange
  pointer: Mistletoe Green
  tray: Brown
  stork: Orange
  die: White
  shore: Mistletoe Green
  rock: Brown
  bench: Dark Grey

games:
  hoppy-trails:
    title: {en: Bunny Trails, de: Hoppelpfade, fr: Les Sentiers des lapins, es: Sendas de conejos}
    players:
      - {name: {en: Bramble, de: Mümmel, fr: Myrtille, es: Mora}, colour: Blue}
      - {name: {en: Poppy, de: Flocke, fr: Praline, es: Canela}, colour: Pink}
      - {name: {en: Pebble, de: Kiesel, fr: Caillou, es: Ceniza}, colour: Dark Grey}
      - {name: {en: Plum, de: Pflaume, fr: Prune, es: Violeta}, colour: Purple}
  frog-rush:
    title: {en: Rabbit Run, de: Hasenrennen, fr: La Course des lapins, es: Carrera de conejos}
    players: [{colour: Red}, {colour: Yellow}, {colour: Blue}, {colour: Purple}]
