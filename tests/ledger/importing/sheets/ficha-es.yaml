nombre: Ximena Paz
clase: androide
atributos:
  fuerza: 30
  velocidad: 31
  intelecto: 54
  combate: 29
salvaciones:
  cordura: 20
  miedo: 82
  cuerpo: 24
salud:
  actual: 9
  máxima: 13
estrés: 4
habilidades:
  Informática: entrenada
  Hackeo: experta
equipo:
  armadura: traje de vacío
  armas:
    - revólver
  objetos:
    - linterna
  créditos: 200
notas: >
  No sabe que es androide.
