own.box.score: "Points"
