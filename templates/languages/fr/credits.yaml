credit.icons: "Certaines images sont tracées d’après des icônes de Font Awesome Free (fontawesome.com), sous licence CC BY 4.0."
