credit.icons: "Algunas imágenes están calcadas de iconos de Font Awesome Free (fontawesome.com), con licencia CC BY 4.0."
