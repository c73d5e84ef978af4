"use strict";
// Canvases work in single precision, so everything is mapped to pixels and clipped here first.

const element = (id) => document.getElementById(id);
const scene = JSON.parse(element("scene").textContent);
const canvas = element("plot");
const context = canvas.getContext("2d");
const FLAT = 0.1; // how many pixels a drawn arc may stray
const REACH = 8; // how many pixels away the pointer finds something
const down = scene.view.scale[1] / scene.view.scale[0]; // the pixels down for a unit of y, over those across for a unit of x
const hidden = new Set(); // layers and kinds
const lineKind = scene.view.lineKind;
const kinds = Object.fromEntries(scene.kinds.map((kind) => [kind.name, kind]));
let centre, scale, size, isDrawDue;
let outlines = []; // of the areas, as they were last drawn

const toPixel = (x, y) => [size[0] / 2 + (x - centre[0]) * scale, size[1] / 2 + (y - centre[1]) * scale * down];
const currentStep = () => scene.steps[element("step").value - 1];

// Calls visit(x1, y1, x2, y2) for what is in `box` of `from + t * along`, for t from 0 to `most`.
function traceStraight(from, along, most, box, visit) {
  let first = 0, last = most;
  for (const axis of [0, 1]) {
    const [low, high] = [box[axis] - from[axis], box[axis + 2] - from[axis]];
    if (along[axis] === 0) {
      if (low > 0 || high < 0) return;
    } else {
      first = Math.max(first, Math.min(low / along[axis], high / along[axis]));
      last = Math.min(last, Math.max(low / along[axis], high / along[axis]));
    }
  }
  if (first <= last) {
    visit(from[0] + first * along[0], from[1] + first * along[1], from[0] + last * along[0], from[1] + last * along[1]);
  }
}

function traceSegment(start, end, box, visit) {
  traceStraight(start, [end[0] - start[0], end[1] - start[1]], 1, box, visit);
}

// Halves an arc until each part is flat or outside the box, so it is smooth at any zoom.
function visitChords([, x, y, ax, ay, bx, by, sweep], box, visit) {
  const radius = Math.hypot(ax, ay, bx, by) * scale * Math.abs(down);
  const origin = toPixel(x, y);
  const at = (t) => {
    const [u, v] = [-2 * Math.sin(t / 2) ** 2 * scale, Math.sin(t) * scale];
    return [origin[0] + u * ax + v * bx, origin[1] + (u * ay + v * by) * down];
  };
  const part = (from, to, start, end, halvings) => {
    const bulge = (radius * (to - from) ** 2) / 8;
    const meets = (axis) =>
      Math.max(start[axis], end[axis]) + bulge >= box[axis] && Math.min(start[axis], end[axis]) - bulge <= box[axis + 2];
    if (!Number.isFinite(bulge)) return;
    if (bulge < FLAT || halvings === 30 || !meets(0) || !meets(1)) return visit(start, end);
    const half = (from + to) / 2, middle = at(half);
    part(from, half, start, middle, halvings + 1);
    part(half, to, middle, end, halvings + 1);
  };
  part(0, sweep, origin, at(sweep), 0);
}

function trace(strokes, box, visit) {
  for (const stroke of strokes) {
    let start = toPixel(stroke[1], stroke[2]);
    if (stroke[0] === "a") visitChords(stroke, box, (from, to) => traceSegment(from, to, box, visit));
    else if (stroke[0] === "r") traceStraight(start, [stroke[3], stroke[4] * down], Number.MAX_VALUE, box, visit);
    else {
      for (let i = 3; i < stroke.length; i += 2) {
        const end = toPixel(stroke[i], stroke[i + 1]);
        if (Math.abs(end[0] - start[0]) + Math.abs(end[1] - start[1]) < 0.5 && i + 2 < stroke.length) continue;
        traceSegment(start, end, box, visit);
        start = end;
      }
    }
  }
}

function drawCurves(curves, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  const box = [-REACH, -REACH, size[0] + REACH, size[1] + REACH];
  let count = 0;
  context.beginPath();
  const add = (x1, y1, x2, y2) => {
    context.moveTo(x1, y1);
    // A canvas drops a line of no length, and a point is one.
    context.lineTo(x2 + 0.01, y2);
    if (++count % 1000 === 0) {
      context.stroke();
      context.beginPath();
    }
  };
  for (const curve of curves) trace(curve.at(-1), box, add);
  context.stroke();
}

// The rings of an area, with all that is out of view pressed flat against the sides of the view.
function outlineOf([, rings]) {
  const path = new Path2D(), box = [-REACH, -REACH, size[0] + REACH, size[1] + REACH];
  const clamp = (value, axis) => Math.max(box[axis], Math.min(box[axis + 2], value));
  for (const strokes of rings) {
    let isStarted = false;
    const add = (x, y) => {
      path[isStarted ? "lineTo" : "moveTo"](clamp(x, 0), clamp(y, 1));
      isStarted = true;
    };
    // A side bends where it leaves the span of the view along either axis.
    const addSide = (start, end) => {
      const stops = [0, 1, 2, 3].map((side) => (box[side] - start[side % 2]) / (end[side % 2] - start[side % 2]));
      for (const t of [0, ...stops.filter((t) => t > 0 && t < 1).sort((a, b) => a - b), 1]) {
        add(start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1]));
      }
    };
    for (const stroke of strokes) {
      if (stroke[0] === "a") visitChords(stroke, box, addSide);
      else for (let i = 3; i < stroke.length; i += 2) addSide(toPixel(stroke[i - 2], stroke[i - 1]), toPixel(stroke[i], stroke[i + 1]));
    }
    path.closePath();
  }
  return path;
}

function drawAreas() {
  Object.assign(context, { strokeStyle: scene.view.boundary, lineWidth: 0.7 });
  outlines = scene.areas.map(outlineOf);
  outlines.forEach((path, row) => {
    context.fillStyle = scene.view.fills[row % scene.view.fills.length];
    context.fill(path, "evenodd");
    context.stroke(path);
  });
}

// While the sweep is stepped through, what it has not reached is not yet found.
function isShown([kind, [x, y]], step) {
  return !hidden.has(kinds[kind]) && (!step || x < step.point[0] || (x === step.point[0] && y <= step.point[1]));
}

function drawPoints(step) {
  const isInView = ([x, y]) => x >= 0 && y >= 0 && x <= size[0] && y <= size[1];
  const rows = scene.points.filter((row) => isShown(row, step) && isInView(toPixel(...row[1])));
  const radius = Math.max(0.6, Math.min(4.5, Math.sqrt((size[0] * size[1]) / rows.length) / 12));
  for (const kind of [...scene.kinds].reverse()) {
    context.fillStyle = kind.colour;
    for (const [name, point] of rows) {
      if (name !== kind.name) continue;
      const [x, y] = toPixel(...point);
      context.beginPath();
      for (const [dx, dy] of kind.corners) context.lineTo(x + radius * dx, y + radius * dy);
      context.fill();
    }
  }
}

function drawSweep(step) {
  const ring = (point, radius, colour) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: 2 });
    context.beginPath();
    context.arc(...toPixel(...point), radius, 0, 2 * Math.PI);
    context.stroke();
  };
  for (const curve of new Set(step.status.map((number) => scene.curves[number]))) {
    if (!hidden.has(scene.layers[curve[1]])) drawCurves([curve], scene.layers[curve[1]].colour, 2.5);
  }
  drawCurves([[[["r", ...step.point, 0, 1], ["r", ...step.point, 0, -1]]]], "#2a9d6a", 1.5);
  step.meetings.forEach((point) => ring(point, 5, "#888"));
  ring(step.point, 9, "#2a9d6a");
}

function draw() {
  isDrawDue = false;
  size = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = size.map((side) => Math.round(side * devicePixelRatio));
  context.scale(devicePixelRatio, devicePixelRatio);
  if (!hidden.has(lineKind)) drawAreas();
  if (!hidden.has(lineKind)) drawCurves(scene.lines, lineKind.colour, lineKind.width);
  for (const layer of [...scene.layers].reverse()) {
    if (!hidden.has(layer)) drawCurves(layer.curves, layer.colour, 1);
  }
  const step = currentStep();
  if (step) drawSweep(step);
  drawPoints(step);
}

function redraw() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

function resetView() {
  size = [canvas.clientWidth, canvas.clientHeight];
  centre = [...scene.view.centre];
  scale = scene.view.scale[0] * Math.min(size[0] / scene.view.size[0], size[1] / scene.view.size[1]);
  redraw();
}

// The rows at the nearest point; else the lines or the curves under the pointer.
function detailsAt(x, y) {
  const distance = (row) => {
    const pixel = toPixel(...row[1]);
    return Math.hypot(pixel[0] - x, pixel[1] - y);
  };
  const step = currentStep();
  const near = scene.points.filter((row) => distance(row) <= REACH && isShown(row, step));
  const least = near.reduce((least, row) => Math.min(least, distance(row)), Infinity);
  const rows = near.filter((row) => distance(row) === least);
  if (rows.length) return rows.map(([kind, point, curves]) => `${kind} at ${point.join(", ")}\ncurves ${curves}`);
  const isUnder = (curve) => {
    let isFound = false;
    trace(curve.at(-1), [x - REACH / 2, y - REACH / 2, x + REACH / 2, y + REACH / 2], () => (isFound = true));
    return isFound;
  };
  const lines = hidden.has(lineKind) ? [] : scene.lines.filter(isUnder);
  if (lines.length) return [...new Set(lines.map(([curves]) => `${lineKind.name} of curves ${curves}`))];
  const curves = scene.curves.filter((curve) => !hidden.has(scene.layers[curve[1]]) && isUnder(curve));
  if (curves.length || hidden.has(lineKind)) return curves.map(([name, layer]) => `curve ${name} in ${scene.layers[layer].name}`);
  const holds = (_, row) => outlines[row] && context.isPointInPath(outlines[row], x * devicePixelRatio, y * devicePixelRatio, "evenodd");
  return scene.areas.filter(holds).map(([details]) => `${lineKind.name} ${details}`);
}

function showDetails(event) {
  const details = element("details"), lines = detailsAt(event.offsetX, event.offsetY);
  details.hidden = lines.length === 0;
  details.textContent = lines.slice(0, 6).join("\n") + (lines.length > 6 ? `\nand ${lines.length - 6} more` : "");
  details.style.left = `${Math.min(event.clientX + 14, innerWidth - details.offsetWidth)}px`;
  details.style.top = `${Math.min(event.clientY + 14, innerHeight - details.offsetHeight)}px`;
}

function showStep(change) {
  const slider = element("step");
  slider.value = Number(slider.value) + change;
  const step = currentStep(), name = (number) => scene.curves[number][0];
  element("event").textContent = step
    ? `Event ${slider.value} of ${scene.steps.length}, at ${step.point.join(", ")}, on ${step.curves.map(name).join(", ")}. ` +
      `Meetings queued (grey rings): ${step.meetings.length}. On the sweep line, greatest y first:`
    : `${scene.steps.length} events. Step through them from left to right.`;
  const item = (number) =>
    Object.assign(document.createElement("li"), {
      textContent: `curve ${name(number)}`,
      className: step.curves.includes(number) ? "here" : "",
    });
  element("status").replaceChildren(...(step ? step.status.map(item).reverse() : []));
  redraw();
}

function addToLegend(list, entry, text) {
  const label = element(list).appendChild(document.createElement("label"));
  const corners = entry.corners ?? [[-2, -0.4], [2, -0.4], [2, 0.4], [-2, 0.4]];
  label.innerHTML = `<input type="checkbox" checked><svg viewBox="-2 -2 4 4"><polygon points="${corners}" fill="${entry.colour}"/></svg>`;
  label.append(text);
  label.onchange = () => {
    if (!hidden.delete(entry)) hidden.add(entry);
    redraw();
  };
}

for (const layer of scene.layers) {
  layer.curves = [];
  addToLegend("layers", layer, layer.name);
}
for (const curve of scene.curves) scene.layers[curve[1]].curves.push(curve);
for (const kind of scene.kinds) {
  addToLegend("kinds", kind, `${scene.points.filter((row) => row[0] === kind.name).length} ${kind.name}`);
}
if (lineKind.name) addToLegend("kinds", lineKind, `${scene.lines.length + scene.areas.length} ${lineKind.name}`);
element("title").textContent = scene.view.title;

element("sweep").hidden = scene.steps.length === 0;
element("sweep-title").hidden = !scene.view.mostSteps;
element("no-sweep").hidden = scene.steps.length > 0 || !scene.view.mostSteps;
element("no-sweep").textContent = `The step-through is for scenes of 1 to ${scene.view.mostSteps} pieces and events.`;
element("step").max = scene.steps.length;
element("step").oninput = () => showStep(0);
element("back").onclick = () => showStep(-1);
element("next").onclick = () => showStep(1);
element("reset").onclick = resetView;
onkeydown = (event) => {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (change && event.target !== element("step")) showStep(change);
};
onresize = redraw;

let grip; // where the pointer last was, while it drags
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  grip = [event.clientX, event.clientY];
};
canvas.onpointerup = canvas.onpointercancel = () => (grip = undefined);
canvas.onpointerleave = () => (element("details").hidden = true);
canvas.onpointermove = (event) => {
  if (!grip) return showDetails(event);
  centre = [centre[0] - (event.clientX - grip[0]) / scale, centre[1] - ((event.clientY - grip[1]) / scale) / down];
  grip = [event.clientX, event.clientY];
  element("details").hidden = true;
  redraw();
};
canvas.onwheel = (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  const zoomed = Math.max(Number.MIN_VALUE, Math.min(Number.MAX_VALUE, scale * 2 ** (-pixels / 300)));
  // The point under the pointer stays there.
  const shift = 1 / scale - 1 / zoomed;
  centre = [centre[0] + (event.offsetX - size[0] / 2) * shift, centre[1] + ((event.offsetY - size[1] / 2) * shift) / down];
  scale = zoomed;
  element("details").hidden = true;
  redraw();
};

resetView();
showStep(0);
