// Dragging, flicking, pinching, tapping, the wheel and the keys.

const TAP_PIXELS = 8, DOUBLE_TAP_MS = 280, COAST_MS = 260;

// `tapped` is told a point of the screen, and `moved` that the player has taken the camera.
function steer(view, { tapped, moved }) {
  const { canvas } = view, fingers = new Map();
  let press = null, lastTap = null, speed = [0, 0], movedAt = 0, coasting = 0;

  const pointOf = (event) => [event.clientX, event.clientY];
  const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  const grip = () => {
    const [first, second = first] = fingers.values();
    return { at: first.map((at, axis) => (at + second[axis]) / 2), spread: apart(first, second) };
  };
  const shift = (from, to, factor = 1) => {
    if (!view.map) return;
    view.moveTo(view.pinched(from, to, factor));
    moved();
  };

  function coast(before) {
    coasting = requestAnimationFrame((now) => {
      const time = Math.max(now - before, 0);
      if (view.glide) return;
      shift([0, 0], speed.map((part) => part * time));
      speed = speed.map((part) => part * Math.exp(-time / COAST_MS));
      if (Math.hypot(...speed) > 0.02) coast(now);
    });
  }

  function tap(at, time) {
    const twice = lastTap && time - lastTap.time < DOUBLE_TAP_MS && apart(at, lastTap.at) < 40;
    clearTimeout(lastTap?.timer);
    // It waits for a second tap, or a sheet would rise under the finger.
    lastTap = twice ? null : { at, time, timer: setTimeout(() => view.map && tapped(at), DOUBLE_TAP_MS) };
    if (twice) {
      view.glideTo(view.pinched(at, at, 2));
      moved();
    }
  }

  canvas.addEventListener("pointerdown", (event) => {
    cancelAnimationFrame(coasting);
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    press = fingers.size === 1 ? pointOf(event) : null;
    [speed, movedAt] = [[0, 0], event.timeStamp];
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId) || (press && apart(press, pointOf(event)) < TAP_PIXELS)) return;
    const before = grip();
    fingers.set(event.pointerId, pointOf(event));
    const after = grip(), time = Math.max(event.timeStamp - movedAt, 8);
    shift(before.at, after.at, before.spread && after.spread ? after.spread / before.spread : 1);
    speed = speed.map((part, axis) => between(part, (after.at[axis] - before.at[axis]) / time, 0.6));
    [press, movedAt] = [null, event.timeStamp];
  });

  for (const name of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => {
      if (!fingers.delete(event.pointerId) || !view.map) return;
      if (fingers.size || name === "pointercancel") speed = [0, 0];
      else if (press) tap(press, event.timeStamp);
      else if (event.timeStamp - movedAt < 60) coast(performance.now());
    });
  }

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    shift(pointOf(event), pointOf(event), Math.exp(-clamp(pixels, -200, 200) / 400));
  }, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    const middle = [view.width / 2, view.height / 2];
    const arrow = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (arrow) shift([0, 0], arrow);
    if (factor) shift(middle, middle, factor);
  });
}
