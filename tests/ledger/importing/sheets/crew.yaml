# kept by hand
campaign: Ypsilon
characters:
  Wren Adeyemi:
    class: marine
    stats: {str: 38, spd: 36, int: 30, cmb: 48}
    saves: {sanity: 22, fear: 43, body: 35}
    health: {current: 9, max: 15}
    wounds: {current: 1, max: 3}
    stress: {current: 6, minimum: 3}
    skills:
      trained: [Military Training, Athletics]
      expert: [Firearms]
    armor: {name: Standard Battle Dress, ap: 7}
    weapons:
      - name: Pulse Rifle
        shots: 2
        magazines: 1
      - name: Trench Knife
        damage: 1d5+1
        wound: bleeding
    inventory:
      stimpak: 2
      flashlight: 1
    credits: 340
    backstory: |
      Two tours.
      Remembers one.
monsters:
  - name: Duct Eel
    combat: 45
    instinct: 30
    wounds: 2
    health: 10
    attacks:
      - name: Bite
        damage: 2d10
    special: Slips through any vent.
