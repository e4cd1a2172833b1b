# How the words in a phrase's [square brackets] follow the noun. docs/reference/languages.md explains the brackets.
#   singular, plural: the masculine word, and what it becomes in the feminine and the neuter
#   before-vowel: what the words just before a singular noun become when it begins with a vowel's sound
#   vowel: the pattern of a name that begins with a vowel's sound
#   plurals: an ending's pattern and what replaces it. The first that matches counts; with none, an s is added
#   declining: the words after which a noun takes its `declined` form, and a plural its -n
en:
  locale: en-GB
  before-vowel: {a: "an "}
  vowel: >-
    (?x) [AEFHILMNORSX](?=[A-Z]{0,2}(?![a-zA-Z])) | 8 | 1[18](?!\d)
    | (?i: hour | heir | honest | hono | (?! eu | ewe | one\b | uk | uni(?!n|m|d) | u[bflrstv][aeiou] | u\b ) [aeiou] )
  plurals:
    - ['(?-i:^([^a-z]*[A-Z][^a-z]*))', '\1s']  # UFOs
    - ['(human|shaman|caiman|talisman|roman|german|ottoman|mongoose|monarch|stomach|loch|mech)', '\1s']
    - ['(sheep|deer|fish|moose|bison|salmon|trout|^cod|swine|dice|pok[eé]mon|jedi|samurai|sushi|craft)', '\1']
    - ['([^aiosu]s)', '\1']  # a plural already, or like one: boots, species, triceratops
    - ['(m)an', '\1en']
    - ['(child)', '\1ren']
    - ['^(d)ie', '\1ice']
    - ['(f)oot', '\1eet']
    - ['(g)oose', '\1eese']
    - ['(t)ooth', '\1eeth']
    - ['(m|^l|woodl)ouse', '\1ice']
    - ['^(ox)', '\1en']
    - ['(p)erson', '\1eople']
    - ['(quiz)', '\1zes']
    - ['(cact|fung|nucle)us', '\1i']
    - ['(larva|alga)', '\1e']
    - ['(bacteri)um', '\1a']
    - ['(oas|ax)is', '\1es']
    - ['(cal|dwar|^el|hal|hoo|lea|loa|scar|shea|shel|thie|wol)f', '\1ves']
    - ['(kni|li|wi)fe', '\1ves']
    - ['(buffalo|domino|echo|hero|mango|mosquito|potato|tomato|tornado|torpedo|volcano)', '\1es']
    - ['([^aeiou])y', '\1ies']
    - ['([sxz]|[cs]h)', '\1es']
de:
  locale: de
  singular:
    der: [die, das]
    den: [die, das]
    dem: [der, dem]
    am: [an der, am]
    im: [in der, im]
    ins: [in die, ins]
    vom: [von der, vom]
    beim: [bei der, beim]
    zum: [zur, zum]
    ein: [eine, ein]
    einen: [eine, ein]
    einem: [einer, einem]
    kein: [keine, kein]
    keinen: [keine, kein]
    dein: [deine, dein]
    deinen: [deine, dein]
    deinem: [deiner, deinem]
    jeder: [jede, jedes]
    jeden: [jede, jedes]
    jedem: [jeder, jedem]
    dieser: [diese, dieses]
    diesen: [diese, dieses]
    diesem: [dieser, diesem]
    er: [sie, es]
    ihn: [sie, es]
    ihm: [ihr, ihm]
    sein: [ihr, sein]
    seine: [ihre, seine]
    seinen: [ihren, seinen]
    seinem: [ihrem, seinem]
    seiner: [ihrer, seiner]
  declining: [den, dem, am, im, vom, beim, zum, einen, einem, keinen, deinen, deinem, jeden, jedem, diesen, diesem, mit, von, zu,
              aus, bei, in]
fr:
  locale: fr
  vowel: '(?i)[aeiouœ]'
  singular:
    le: [la]
    du: [de la]
    au: [à la]
    un: [une]
    aucun: [aucune]
    chacun: [chacune]
    ce: [cette]
    son: [sa]
    il: [elle]
    celui: [celle]
    celui-ci: [celle-ci]
    premier: [première]
    dernier: [dernière]
    seul: [seule]
  plural: {ils: [elles], tous: [toutes]}
  before-vowel: {le: l’, la: l’, de: d’, que: qu’, du: de l’, au: à l’, sa: "son ", ce: "cet "}
es:
  locale: es
  singular:
    el: [la]
    del: [de la]
    al: [a la]
    un: [una]
    uno: [una]
    otro: [otra]
    ese: [esa]
    este: [esta]
    algún: [alguna]
    ningún: [ninguna]
    ninguno: [ninguna]
    primer: [primera]
    primero: [primera]
    último: [última]
    lo: [la]
    él: [ella]
  plural: {los: [las], unos: [unas], otros: [otras], varios: [varias], todos: [todas], ellos: [ellas]}
  before-vowel: {la: "el ", una: "un ", de la: "del ", a la: "al "}  # el águila
