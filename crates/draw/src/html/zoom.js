// Zooms and pans the maps. The ground is scaled; marks keep their size, so while a map is zoomed,
// those of the file are hidden and others are placed for what is in sight.
"use strict";

// Pixels to a unit of the ground, at most.
const MOST_SCALE = 3;
const ARROWS_APART = 70;
const MOST_BADGES = 300;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
const degrees = (a, b) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function add(parent, name, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// The points of each part of a stored path, which is "M x y l dx dy dx dy…" for each.
function partsOf(path) {
  return path.getAttribute("d").split("M").slice(1).map((part) => {
    const numbers = part.match(/-?\d+/g).map(Number);
    const points = [];
    for (let i = 0, x = 0, y = 0; i < numbers.length; i += 2) {
      points.push([(x += numbers[i]), (y += numbers[i + 1])]);
    }
    return points;
  });
}

const signs = [...document.querySelectorAll("#signs text")].map((sign) => ({
  name: sign.textContent,
  ends: JSON.parse(sign.dataset.ends),
}));

// The marks of one view. What is drawn first takes its room first.
class Marks {
  constructor(layer, [width, height], place) {
    Object.assign(this, { layer, width, height, place, discs: [] });
  }

  isInside([x, y], margin = 0) {
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  isFree(at, radius) {
    return this.isInside(at, radius) && this.discs.every((disc) => distance(at, disc.at) >= radius + disc.radius);
  }

  pins(pins, radius) {
    const shown = pins.map(([x, y, mark, fill]) => ({ at: this.place([x, y]), mark, fill })).filter((pin) => this.isInside(pin.at));
    const numbered = shown.filter((pin) => pin.mark).slice(0, MOST_BADGES);
    for (const pin of numbered) {
      const isAlone = numbered.every((other) => other === pin || distance(pin.at, other.at) > radius + 5);
      if (isAlone && this.isFree(pin.at, radius + 1)) pin.centre = pin.at;
      this.discs.push({ at: pin.at, radius: pin.centre ? radius + 1 : 3 });
    }
    for (const pin of numbered.filter((pin) => !pin.centre)) {
      pin.centre = this.beside(pin.at, radius + 1);
      if (!pin.centre) continue;
      this.discs.push({ at: pin.centre, radius: radius + 1 });
      add(this.layer, "path", { d: `M${pin.at}L${pin.centre}`, stroke: "#1f2937", "stroke-width": 0.8 });
    }
    for (const { at, fill } of shown) add(this.layer, "circle", { cx: at[0], cy: at[1], r: 3, fill });
    for (const { centre, mark, fill } of numbered.filter((pin) => pin.centre)) {
      add(this.layer, "circle", { cx: centre[0], cy: centre[1], r: radius, fill });
      add(this.layer, "text", { x: centre[0], y: centre[1] + 4 }, mark);
    }
  }

  // The nearest free place around a stop, if one is near enough to tell whose it is.
  beside([x, y], radius) {
    for (let reach = radius + 9; reach < 8 * radius; reach += 8) {
      for (let angle = 0; angle < 2 * Math.PI; angle += 10 / reach) {
        const at = [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
        if (this.isFree(at, radius)) return at;
      }
    }
  }

  // Arrows keep their places along the line while the map is dragged.
  arrows(points, fill) {
    let due = ARROWS_APART / 2;
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [this.place(points[i - 1]), this.place(points[i])];
      const length = distance(from, to);
      for (; due < length; due += ARROWS_APART) {
        const at = between(from, to, due / length);
        if (!this.isFree(at, 7)) continue;
        this.discs.push({ at, radius: 7 });
        const transform = `translate(${at}) rotate(${degrees(from, to)})`;
        add(this.layer, "path", { d: "M8 0L-6 7L-3 0L-6-7z", fill, stroke: "white", transform });
      }
      due -= length;
    }
  }

  streets() {
    const named = new Set();
    for (const { name, ends } of signs) {
      const [left, right] = ends.map(this.place);
      const [length, width] = [distance(left, right), 5.2 * name.length];
      if (named.has(name) || width > 1.3 * length) continue;
      const [across, down] = [(right[0] - left[0]) / length, (right[1] - left[1]) / length];
      const shares = width < length / 2 ? [0.5, 0.25, 0.75] : [0.5];
      const places = shares.flatMap((share) => [11, -11].map((aside) => [between(left, right, share), aside]));
      for (const [[x, y], aside] of places) {
        const at = (along) => [x + aside * down + along * across, y - aside * across + along * down];
        const discs = Array.from({ length: width / 8 + 2 }, (_, i) => ({ at: at(8 * i - width / 2), radius: 5.5 }));
        if (!discs.every((disc) => this.isFree(disc.at, disc.radius))) continue;
        this.discs.push(...discs);
        named.add(name);
        add(this.layer, "text", { class: "word", y: 3.5, transform: `translate(${at(0)}) rotate(${degrees(left, right)})` }, name);
        break;
      }
    }
  }

  scale(metresInPixel) {
    const power = 10 ** Math.floor(Math.log10(80 * metresInPixel));
    const metres = [5, 2, 1].map((digit) => digit * power).find((metres) => metres <= 80 * metresInPixel);
    const [length, y] = [metres / metresInPixel, this.height - 7];
    this.discs.push({ at: [8 + length / 2, y], radius: length / 2 });
    add(this.layer, "path", { d: `M8 ${y - 5}v5h${length}v-5`, fill: "none", stroke: "#1f2937" });
    add(this.layer, "text", { class: "word", x: 8 + length / 2, y: y - 4 }, metres < 1000 ? `${metres} m` : `${metres / 1000} km`);
  }
}

class ZoomableMap {
  constructor(figure) {
    this.svg = figure.querySelector("svg");
    this.data = figure.parentElement.dataset;
    this.ground = this.svg.querySelector(".ground");
    this.layer = add(this.svg, "g", { class: "live" });
    this.size = [this.svg.viewBox.baseVal.width, this.svg.viewBox.baseVal.height];
    const { a, e, f } = this.ground.transform.baseVal.consolidate().matrix;
    this.home = { scale: a, origin: [e, f] };
    this.pens = [...this.ground.querySelectorAll("[stroke-width]")].map((pen) => [pen, pen.getAttribute("stroke-width")]);
    // A pixel of the whole map is now at `zoom` times its place, plus `shift`.
    [this.zoom, this.shift] = [1, [0, 0]];

    const middle = this.size.map((length) => length / 2);
    const buttons = [["+", "Zoom in", 2], ["−", "Zoom out", 1 / 2], ["Fit", "Show all", 0]];
    this.buttons = buttons.map(([text, label, factor]) => {
      const button = add(figure.querySelector("figcaption"), "button", { "aria-label": label }, text);
      button.onclick = () => this.move(factor, middle);
      button.disabled = factor < 1;
      return button;
    });
    this.listen();
  }

  listen() {
    const pointers = new Map();
    const pixel = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
      return [x, y];
    };
    // The middle of one or two fingers, and how far apart they are.
    const grip = () => {
      const [first, second = first] = pointers.values();
      return [between(first, second, 0.5), distance(first, second) || 1];
    };
    this.svg.onpointerdown = (event) => {
      pointers.set(event.pointerId, pixel(event));
      this.svg.setPointerCapture(event.pointerId);
    };
    this.svg.onpointermove = (event) => {
      if (!pointers.has(event.pointerId)) return;
      const [from, before] = grip();
      pointers.set(event.pointerId, pixel(event));
      const [to, after] = grip();
      this.move(after / before, from, to);
    };
    this.svg.onpointerup = this.svg.onpointercancel = (event) => pointers.delete(event.pointerId);
    // Else a quick drag counts as a fling, and the next tap only stops that.
    this.svg.addEventListener("touchmove", (event) => {
      if (this.zoom > 1 && event.cancelable) event.preventDefault();
    });
    this.svg.ondblclick = (event) => this.move(2, pixel(event));
    // The bare wheel scrolls the page. A touchpad's pinch comes as a wheel with Ctrl.
    this.svg.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.move(2 ** clamp(-event.deltaY / 70, -1, 1), pixel(event));
    };
    addEventListener("beforeprint", () => {
      if (this.zoom === 1) return;
      [this.zoom, this.shift] = [1, [0, 0]];
      this.draw();
    });
  }

  // Zooms by `factor`, and brings what was at the pixel `from` to `to`, as far as the map reaches.
  move(factor, from, to = from) {
    const zoom = clamp(this.zoom * factor, 1, MOST_SCALE / this.home.scale);
    this.shift = this.shift.map((shift, axis) => {
      const wanted = to[axis] - ((from[axis] - shift) * zoom) / this.zoom;
      return clamp(wanted, this.size[axis] * (1 - zoom), 0);
    });
    this.zoom = zoom;
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const scale = this.home.scale * this.zoom;
    const [left, top] = this.home.origin.map((origin, axis) => origin * this.zoom + this.shift[axis]);
    this.ground.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
    for (const [pen, width] of this.pens) {
      const swelling = Math.min(this.zoom ** 0.4, pen.matches(".streets") ? 2.5 : 1.2);
      pen.setAttribute("stroke-width", (width * swelling) / this.zoom);
    }
    this.svg.classList.toggle("zoomed", this.zoom > 1);
    for (const button of this.buttons.slice(1)) button.disabled = this.zoom === 1;
    this.layer.replaceChildren();
    if (this.zoom === 1) return;

    this.pins ??= JSON.parse(this.data.pins);
    this.lines ??= [...this.ground.querySelectorAll(".line")].flatMap((line) => {
      const parts = partsOf(document.querySelector(line.getAttribute("href")));
      return parts.map((points) => [points, line.getAttribute("stroke")]);
    });
    const marks = new Marks(this.layer, this.size, ([x, y]) => [left + x * scale, top + y * scale]);
    marks.pins(this.pins, Number(this.data.radius));
    for (const [points, colour] of this.lines) marks.arrows(points, colour);
    if (this.svg.dataset.metres) marks.scale(this.svg.dataset.metres / scale);
    marks.streets();
  }
}

for (const figure of document.querySelectorAll(".maps figure")) new ZoomableMap(figure);
