own.box.score: "Punkte"
