// The fight that is going on, above whichever tab is open.

import { draw, make, say } from "./dom.js";

export function drawFight({ fight, crew }) {
  const owing = crew.filter((card) => card.owed.length).map((card) => card.id);
  const fighter = ({ id, name, foe, acted, surprised }) => {
    const notes = [surprised && say("surprised"), owing.includes(id) && say("owes_roll")].filter(Boolean);
    return make(`span.tag.${foe ? "foe" : ""}.${acted ? "acted" : ""}`, acted && "✓ ", [name, ...notes].join(" · "));
  };
  draw("fight", [fight, owing], () => fight && [make("span.label", fight.title), make("div.tags", fight.order.map(fighter))]);
}
