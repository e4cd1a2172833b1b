about: Frogs, flowers, logs and a stork.

palette:
  pond: Cyan
  border: Mistletoe Green
  reed: Mistletoe Green
  light: White
  tile: Turquoise
  leap: Red
  log: Brown
  flower: Pink
  spinner: Mistletoe Green
  pointer: Red
  tray: Mistletoe Green
  stork: White
  die: White
  shore: Tan
  rock: Grey
  bench: Brown

# A title or a name is one text, or one for each language: {en: Hoppy Trails, de: Hüpfpfade}.
games:
  hoppy-trails:
    title: Hoppy Trails
    players:
      - {name: Puddles, colour: Mistletoe Green}
      - {name: Sprout, colour: Bright Green}
      - {name: Ripple, colour: Orange}
      - {name: Clover, colour: Purple}
  frog-rush:
    title: Frog Rush
    players: [{colour: Red}, {colour: Yellow}, {colour: Blue}, {colour: Green}]
