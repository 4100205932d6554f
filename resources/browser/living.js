// What changes with every step, and so is drawn over the tiles: the hour's light and their tracks.

const WASH_SHRINK = 8; // the light is painted this much smaller, which softens its edges
const PRINTS = 6; // to a move
const HATCHES = [0.76, 0.64, 0.52, 0.4]; // how far out each line of a searched sextant lies
const wash = document.createElement("canvas");

// `light` has a colour for what is remembered, a lighter one for what is in sight, and maybe a fire.
function drawLight(view, light) {
  Object.assign(wash, { width: Math.ceil(view.width / WASH_SHRINK), height: Math.ceil(view.height / WASH_SHRINK) });
  const pen = wash.getContext("2d"), { context } = view;
  pen.scale(wash.width / view.width, wash.height / view.height);
  pen.fillStyle = light.shade;
  pen.fillRect(0, 0, view.width, view.height);
  const glow = (at, reach, colour, core) => {
    const [x, y] = view.toScreen(at), radius = reach * view.zoom;
    if (x < -radius || y < -radius || x > view.width + radius || y > view.height + radius) return;
    pen.fillStyle = pen.createRadialGradient(x, y, core * radius, x, y, radius);
    pen.fillStyle.addColorStop(0, colour);
    pen.fillStyle.addColorStop(1, `${colour}00`);
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  };
  for (const at of light.sight) glow(at, 1.5, light.lit, 0.55);
  if (light.fire && view.party) glow(view.party.at, 2.6, light.fire, 0.2);
  context.globalCompositeOperation = "multiply";
  context.drawImage(wash, 0, 0, view.width, view.height);
  context.globalCompositeOperation = "source-over";
}

// Footprints keep to one side of a move, so that the way back shows beside it. The oldest are faintest.
function drawTrail(view, moves) {
  const { context, zoom } = view, size = Math.max(zoom * 0.08, 1);
  // Like ink, so that the names in the tiles can still be read.
  Object.assign(context, { fillStyle: view.map.colours.accent, globalCompositeOperation: "multiply" });
  moves.forEach(([from, to], index) => {
    const [x, y] = view.toScreen(from), [dx, dy] = to.map((at, axis) => (at - from[axis]) * zoom);
    const angle = Math.atan2(dy, dx);
    context.globalAlpha = Math.max(1 - (moves.length - index) / 90, 0.3);
    context.beginPath();
    // None at either end, where it would lie on a site's marker.
    for (let step = 1; step < PRINTS - 1; step++) {
      const along = (step + 0.5) / PRINTS, aside = 0.1 * Math.sin(Math.PI * along) + 0.035 * (-1) ** step;
      const [left, top] = [x + dx * along - dy * aside, y + dy * along + dx * aside];
      context.moveTo(left + size * Math.cos(angle), top + size * Math.sin(angle));
      context.ellipse(left, top, size, size * 0.6, angle, 0, 2 * Math.PI);
    }
    context.fill();
  });
  Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "source-over" });
}

// Each is a hex's centre, the angle of one of its sextants, and whether that is searched or only crossed.
function drawSextants(view, sextants) {
  const { context, zoom } = view;
  if (zoom < 20) return;
  context.beginPath();
  for (const [centre, angle, searched] of sextants) {
    const [x, y] = view.toScreen(centre);
    const end = (out, side) => [x + 1.08 * out * zoom * Math.cos(angle + side), y + 1.08 * out * zoom * Math.sin(angle + side)];
    for (const out of searched ? HATCHES : HATCHES.slice(0, 1)) {
      context.moveTo(...end(out, -0.4));
      context.lineTo(...end(out, 0.4));
    }
  }
  Object.assign(context, { strokeStyle: view.map.colours.hand, lineWidth: Math.max(zoom / 36, 1), globalAlpha: 0.55 });
  context.stroke();
  context.globalAlpha = 1;
}
