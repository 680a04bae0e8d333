
/** Draws the part of a layout that is in view. The work is bounded by the pixels and visible bars. */
class GanttPainter {
  static AXIS = 46;
  static CURVE = 72;
  static POWER = "#218a68";
  static ASLEEP = "#8a93a3";
  static CRITICAL = "#d9560b";
  static PLAIN = "#4a7bd0";
  static COLOURS = ["#3b73d1", "#218a68", "#8e57c4", "#c93f62", "#a07c0c", "#1b8aa8", "#8d6e57", "#5f8a22", "#b8509f", "#5b5fc7"];

  static colour(group) {
    return group ? GanttPainter.COLOURS[(group - 1) % GanttPainter.COLOURS.length] : GanttPainter.PLAIN;
  }

  constructor(canvas, layout) {
    this.canvas = canvas;
    this.layout = layout;
    this.pen = canvas.getContext("2d");
    this.top = GanttPainter.AXIS + (layout.curve.length ? GanttPainter.CURVE : 0);
    // Every lane must be high enough for its name.
    const fewestRows = layout.lanes.reduce((least, lane) => Math.min(least, lane.rowCount), Infinity);
    this.pitch = Math.max(4, Math.ceil(15 / fewestRows), Math.min(40, Math.floor(440 / layout.rows.length)));
    this.longestName = layout.lanes.reduce((most, lane) => Math.max(most, lane.name.length), 0);
    this.fullHeight = this.top + this.pitch * layout.rows.length + 6;
  }

  resize(width, height) {
    this.width = width;
    this.height = height;
    this.left = Math.round(Math.min(70 + 7 * this.longestName, 220, 0.35 * width));
    this.plotWidth = Math.max(1, width - this.left - 14);
    this.canvas.style.height = height + "px";
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
  }

  x(time) { return this.left + (time - this.view.from) / this.view.span * this.plotWidth; }
  y(row) { return this.top + row * this.pitch - this.view.scroll; }
  timeAt(x) { return this.view.from + (x - this.left) / this.plotWidth * this.view.span; }
  rowAt(y) { return Math.floor((y - this.top + this.view.scroll) / this.pitch); }

  /** The view has from, span and scroll, and what to stress: showCritical, stressed(bar), chosen. */
  paint(view) {
    const {pen} = this;
    const style = getComputedStyle(this.canvas);
    this.theme = Object.fromEntries(["card", "ink", "faint", "rule"].map(name => [name, style.getPropertyValue("--gantt-" + name)]));
    this.view = view;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = "12px " + style.fontFamily;
    pen.textBaseline = "middle";
    const first = Math.max(0, this.rowAt(this.top));
    const rows = this.layout.rows.slice(first, this.rowAt(this.height) + 1);

    this.clipped(0, this.top, () => new Set(rows.map(row => row.lane)).forEach(lane => this.lane(lane)));
    this.axis();
    if (this.layout.curve.length) this.curve();
    this.clipped(this.left, this.top, () => {
      rows.forEach((row, offset) => this.row(row, this.y(first + offset)));
      if (view.showCritical && !view.stressed) this.layout.paths.forEach(path => this.links(path));
      view.chosen.filter(bar => bar.lane).forEach(bar => this.outline(bar));
    });
    this.markers();
  }

  clipped(left, top, draw) {
    this.pen.save();
    this.pen.beginPath();
    this.pen.rect(left, top, this.width, this.height);
    this.pen.clip();
    draw();
    this.pen.restore();
  }

  fill(colour, x, y, width, height, opacity = 1) {
    this.pen.globalAlpha = opacity;
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
    this.pen.globalAlpha = 1;
  }

  /** Writes text, shortened to fit a width. */
  write(text, colour, x, y, align, room = 240) {
    let length = Math.min(text.length, Math.ceil(room / 3));
    const shown = () => length < text.length ? text.slice(0, length) + "\u2026" : text;
    while (length > 0 && this.pen.measureText(shown()).width > room) length = Math.floor(length * 0.9);
    if (length < Math.min(7, text.length)) return;
    this.pen.fillStyle = colour;
    this.pen.textAlign = align;
    this.pen.fillText(shown(), x, y);
  }

  lane(lane) {
    const top = this.y(lane.firstRow);
    const height = lane.rowCount * this.pitch;
    if (lane.shaded) this.fill(this.theme.rule, 0, top, this.width, height, 0.35);
    const middle = height > this.height / 2
      ? (Math.max(top, this.top) + Math.min(top + height, this.height)) / 2 : top + height / 2;
    this.write(lane.name, this.theme.ink, 12, middle, "left", this.left - 56);
    if (this.layout.onlyTasks) this.write(Math.round(100 * lane.load) + "%", this.theme.faint, this.left - 8, middle, "right");
  }

  axis() {
    const {from, span} = this.view;
    const room = 40 + 8 * this.layout.time(from + span, Math.max(0, Math.min(20, 2 - Math.floor(Math.log10(span))))).length;
    const least = span * room / this.plotWidth;
    const power = Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map(factor => factor * 10 ** power).find(size => size >= least);
    const y = GanttPainter.AXIS - 11;
    for (let count = 0; count <= span / step + 1; count++) {
      const time = (Math.ceil(from / step) + count) * step + 0;
      const x = Math.round(this.x(time));
      if (x > this.width - 10) break;
      const label = this.layout.time(time, Math.max(0, Math.min(20, -power)));
      this.fill(this.theme.rule, x, y - 6, 1, this.height);
      if (x + 4 + this.pen.measureText(label).width < this.width) this.write(label, this.theme.faint, x + 4, y, "left");
    }
    if (this.layout.onlyTasks) this.write("busy", this.theme.faint, this.left - 8, this.top - 11, "right");
    this.fill(this.theme.rule, 0, this.top - 1, this.width, 1);
  }

  /** Calls back with the left and width of each span in view. They must be in order of time. */
  inView(spans, draw) {
    const end = this.view.from + this.view.span * 1.02;
    for (let i = GanttLayout.firstAfter(spans, this.view.from); i < spans.length && spans[i].start <= end; i++) {
      draw(spans[i], ...this.extent(spans[i].start, spans[i].finish));
    }
  }

  /** Steps that share a pixel show as their highest. */
  curve() {
    const {curve, peak, curveName} = this.layout;
    const heights = new Float32Array(Math.ceil(this.width) + 1);
    this.inView(curve, (step, x, width) => {
      const last = Math.min(heights.length - 1, Math.max(Math.round(x), Math.round(x + width) - 1));
      for (let i = Math.max(this.left, Math.round(x)); i <= last; i++) {
        heights[i] = Math.max(heights[i], (GanttPainter.CURVE - 8) * step.value / (peak || 1));
      }
    });
    heights.forEach((height, x) => {
      if (!height) return;
      this.fill(GanttPainter.POWER, x, this.top - 1 - height, 1, height, 0.3);
      this.fill(GanttPainter.POWER, x, this.top - 2 - height, 1, 1.5);
    });
    this.write(this.layout.amount(peak), this.theme.faint, this.left - 8, GanttPainter.AXIS + 8, "right");
    this.write(curveName.split(" ").pop(), this.theme.ink, 12, GanttPainter.AXIS + 32, "left", this.left - 16);
  }

  /** A window may open after its bar starts, so windows have a band of their own below the bars. */
  row({lane, bars, windows}, top) {
    const {view} = this;
    const inset = Math.max(0.5, Math.round(this.pitch / 8));
    const y = top + inset;
    const band = this.layout.hasWindows ? Math.max(1, Math.round(this.pitch / 5)) : 0;
    const height = this.pitch - 2 * inset - band;
    this.inView(lane.sleeps, (sleep, x, width) => this.fill(GanttPainter.ASLEEP, x, y + height * 0.35, width, height * 0.3, 0.45));
    this.inView(windows, ({bar}, x, width) => {
      const opacity = view.chosen.includes(bar) ? 1 : 0.45 * this.opacityOf(bar);
      if (width > 2) this.fill(this.colourOf(bar), x, y + height + 1, width - 1.5, band, opacity);
    });
    const pixels = new Map();
    this.inView(bars, (bar, x, width) => {
      if (width >= 1) this.bar(bar, x, y, width, height); else this.merge(pixels, bar, Math.floor(x), width);
    });
    pixels.forEach(({bar, busy, critical}, x) => {
      this.fill(this.colourOf(bar), x, y, 1, height, this.opacityOf(bar) * Math.min(1, 0.35 + busy));
      if (critical && !view.stressed) this.fill(GanttPainter.CRITICAL, x, y + height * 0.7, 1, height * 0.3);
    });
  }

  /** Among groups, the plain blue would pass for the first of them. */
  colourOf(bar) {
    if (bar.critical && this.view.showCritical) return GanttPainter.CRITICAL;
    return !bar.group && this.layout.groups.length > 1 ? GanttPainter.ASLEEP : GanttPainter.colour(bar.group);
  }

  opacityOf(bar) { return !this.view.stressed || this.view.stressed(bar) ? 1 : 0.18; }

  bar(bar, x, y, width, height) {
    const opacity = this.opacityOf(bar);
    const left = Math.round(x);
    const gap = width > 4 ? 1 : 0;
    this.fill(this.colourOf(bar), left, y, Math.max(1, Math.round(x + width) - left - gap), height, opacity);
    const from = Math.max(x, this.left);
    const visible = Math.min(x + width, this.width) - from;
    if (visible > 16 && height >= 11 && opacity === 1) {
      this.write(bar.label, "#fff", from + visible / 2, y + height / 2 + 0.5, "center", visible - 6);
    }
  }

  /** Bars that share a pixel show as their longest, or a stressed one, paler where the row idles. */
  merge(pixels, bar, x, width) {
    if (!pixels.has(x)) pixels.set(x, {bar, weight: 0, busy: 0, critical: false});
    const pixel = pixels.get(x);
    const weight = width + (this.view.stressed?.(bar) ? 1 : 0);
    pixel.busy += weight;
    pixel.critical ||= bar.critical && this.view.showCritical;
    if (weight > pixel.weight) Object.assign(pixel, {bar, weight});
  }

  /** Returns the left and width of a span, kept near the canvas however far the view is zoomed. */
  extent(start, finish) {
    const near = time => Math.max(-10, Math.min(this.width + 10, this.x(time)));
    return [near(start), near(finish) - near(start)];
  }

  links(path) {
    const {pen} = this;
    const first = Math.max(1, GanttLayout.firstAfter(path, this.view.from));
    const last = Math.min(path.length - 1, GanttLayout.firstAfter(path, this.view.from + this.view.span));
    if (last - first > this.plotWidth / 8) return; // They would hide the bars.
    pen.beginPath();
    for (let i = first; i <= last; i++) {
      const [x, width] = this.extent(path[i - 1].finish, path[i].start);
      if (path[i - 1].row === path[i].row && width < 1) continue;
      const down = Math.sign(path[i].row - path[i - 1].row) * 0.25;
      pen.moveTo(x, this.y(path[i - 1].row + 0.5 + down));
      pen.lineTo(x + width, this.y(path[i].row + 0.5 - down));
    }
    pen.strokeStyle = GanttPainter.CRITICAL;
    pen.lineWidth = 1.5;
    pen.stroke();
  }

  outline(bar) {
    const [x, width] = this.extent(bar.start, bar.finish);
    this.pen.strokeStyle = this.theme.ink;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(x - 1, this.y(bar.row) + 2, width + 1, this.pitch - 4);
  }

  /** A label goes left of its line, or else right of it, or is left out if neither is free. */
  markers() {
    const {pen} = this;
    const taken = [];
    const free = (from, to) => from >= 4 && to <= this.width && taken.every(([a, b]) => to <= a || from >= b);
    for (const marker of [...this.layout.markers].sort((a, b) => a.time - b.time)) {
      const x = Math.round(this.x(marker.time)) + 0.5;
      if (x < this.left || x > this.width || (this.view.group && marker.group && marker.group !== this.view.group)) continue;
      const colour = marker.group ? GanttPainter.colour(marker.group) : this.theme.ink;
      const label = `${marker.label.slice(0, 30)} ${this.layout.time(marker.time)}`;
      const width = pen.measureText(label).width + 10;
      const from = [x - width, x].find(left => free(left, left + width));
      if (from !== undefined) {
        taken.push([from, from + width]);
        this.write(label, colour, from + 5, 13, "left", width);
      }
      pen.strokeStyle = colour;
      pen.lineWidth = 1;
      pen.setLineDash([4, 3]);
      pen.beginPath();
      pen.moveTo(x, from === undefined ? 24 : 6);
      pen.lineTo(x, this.height);
      pen.stroke();
      pen.setLineDash([]);
    }
  }
}
