# The booklet of invented layouts
booklet.title: "More ways to play {title}"
booklet.minutes:
  one: "about {count} minute"
  other: "about {count} minutes"
booklet.rules: "What is different"
booklet.same: "Play by your rules sheet. No rule is different."
booklet.changed: "Play by your rules sheet, except for this:"
booklet.other-spinner: "Play by your rules sheet, but with the spinner shown here."
booklet.other-die: "Play by your rules sheet, but with the die shown here."
booklet.share: "{percent}%"
booklet.tested: "In {games} games between expert bots, the players won {shares}, in turn order. Its file is {file}."
