
/** One chart's controls. Users' text reaches the page only through textContent and the canvas. */
class GanttChart {
  static LEGEND_ENTRIES = 24;

  constructor(root) {
    this.root = root;
    this.layout = new GanttLayout(JSON.parse(root.querySelector("script").textContent));
    this.canvas = root.querySelector("canvas");
    this.painter = new GanttPainter(this.canvas, this.layout);
    this.scroller = this.part("scroll");
    this.scroller.firstElementChild.style.height = this.painter.fullHeight + "px";

    const {start, finish, markers} = this.layout;
    const end = markers.reduce((most, marker) => Math.max(most, marker.time), finish);
    // A distant deadline must not squeeze the bars; zooming out reaches it.
    const near = markers.reduce((most, {time}) => time - start <= 2 * (finish - start) ? Math.max(most, time) : most, finish);
    this.whole = {from: start, span: end - start || 1};
    this.home = {from: start, span: near - start || 1};
    this.view = {...this.home, showCritical: true, group: 0};
    this.peers = [this];
    this.search("");
    this.buildLegend();
    this.listenToTools();
    this.listenToCanvas();
    new ResizeObserver(() => {
      this.painter.resize(this.scroller.clientWidth, this.scroller.clientHeight);
      this.paint();
    }).observe(this.scroller);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
    // A host page may switch its theme by an attribute.
    new MutationObserver(() => this.repaint()).observe(document.documentElement, {attributes: true});
  }

  /** Gives charts one time axis and one chosen group. Their groups must be the same. */
  static link(charts) {
    const union = ranges => {
      const from = Math.min(...ranges.map(range => range.from));
      return {from, span: Math.max(...ranges.map(range => range.from + range.span)) - from};
    };
    const shared = {whole: union(charts.map(chart => chart.whole)), home: union(charts.map(chart => chart.home)), peers: charts};
    const longestName = Math.max(...charts.map(chart => chart.painter.longestName));
    charts.forEach(chart => Object.assign(chart, shared).painter.longestName = longestName);
    charts[0].showAll();
  }

  part(name) { return this.root.querySelector(".gantt-" + name); }

  repaint() { this.frame ??= requestAnimationFrame(() => this.paint()); }

  paint() {
    this.frame = null;
    if (!this.painter.width) return;
    const {view, matches} = this;
    const stressed = bar => (!matches || matches.has(bar)) && (!view.group || bar.group === view.group);
    this.painter.paint({
      ...view,
      scroll: this.scroller.scrollTop,
      stressed: matches || view.group ? stressed : null,
      chosen: [this.pointedAt, this.found[this.foundAt]].filter(bar => bar),
    });
    Object.assign(this.root.dataset, {from: view.from, to: view.from + view.span});
  }

  show(from, span) {
    const {whole} = this;
    for (const chart of this.peers) {
      chart.view.span = Math.min(whole.span, span);
      chart.view.from = Math.max(whole.from, Math.min(whole.from + whole.span - chart.view.span, from));
      chart.point(null);
    }
  }

  zoom(factor, around = this.view.from + this.view.span / 2) {
    const {from, span} = this.view;
    const finest = 1e-10 * (Math.abs(this.whole.from) / 100 + this.whole.span);
    const next = Math.max(finest, span * factor);
    this.show(around - (around - from) * next / span, next);
  }

  showAll() { this.show(this.home.from, this.home.span); }

  search(text) {
    const wanted = text.trim().toLowerCase();
    const found = wanted ? this.layout.bars.filter(bar => bar.label.toLowerCase().includes(wanted)) : [];
    // An exact name comes first, so that t1 is not hidden behind t10 to t19999.
    this.found = found.sort((a, b) => (b.label.length === wanted.length) - (a.label.length === wanted.length));
    this.foundAt = -1;
    this.matches = wanted ? new Set(found) : null;
    const count = (number, one, many) => `${number.toLocaleString("en-US")} ${number === 1 ? one : many}`;
    this.part("status").textContent = wanted
      ? count(found.length, "match", "matches") + (found.length ? "; Enter goes there" : "")
      : count(this.layout.bars.length, ...this.layout.onlyTasks ? ["task", "tasks"] : ["bar", "bars"]);
    this.repaint();
  }

  goToMatch(step) {
    const {found, painter} = this;
    if (!found.length) return;
    this.foundAt = (Math.max(this.foundAt, step < 0 ? 0 : -1) + step + found.length) % found.length;
    const bar = found[this.foundAt];
    const span = Math.min(this.view.span, 12 * (bar.finish - bar.start) || this.view.span);
    this.show((bar.start + bar.finish - span) / 2, span);
    this.scroller.scrollTop = bar.row * painter.pitch - painter.height / 2 + painter.top;
    const about = this.layout.describe(bar).replaceAll("\n", ", ");
    this.part("status").textContent = `${this.foundAt + 1} of ${found.length}: ${about}`;
  }

  point(bar, event) {
    const tip = this.part("tip");
    this.pointedAt = bar;
    tip.hidden = !bar;
    if (bar) {
      tip.textContent = this.layout.describe(bar);
      const below = event.clientY + 18 + tip.offsetHeight < innerHeight;
      tip.style.left = Math.max(4, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20)) + "px";
      tip.style.top = event.clientY + (below ? 18 : -12 - tip.offsetHeight) + "px";
    }
    this.repaint();
  }

  buildLegend() {
    const {groups, paths, hasWindows, hasSleeps, curveName} = this.layout;
    const entry = (tag, text, colour) => {
      const element = this.part("legend").appendChild(document.createElement(tag));
      element.textContent = text;
      element.style.setProperty("--swatch", colour);
      return element;
    };
    if (groups.length === 1) entry("span", "task", GanttPainter.PLAIN);
    if (paths.length) entry("span", "critical path", GanttPainter.CRITICAL);
    if (hasWindows) entry("span", "reserved", GanttPainter.PLAIN + "73");
    if (hasSleeps) entry("span", "asleep", GanttPainter.ASLEEP + "73");
    if (curveName) entry("span", curveName, GanttPainter.POWER);
    this.groupButtons = groups.slice(1, GanttChart.LEGEND_ENTRIES + 1).map((name, i) => {
      const button = entry("button", name, GanttPainter.colour(i + 1));
      button.onclick = () => this.toggleGroup(i + 1);
      return button;
    });
    const unlisted = groups.length - 1 - this.groupButtons.length;
    if (unlisted) entry("span", `and ${unlisted} more`, "transparent");
    this.part("critical").hidden = !paths.length;
  }

  toggleGroup(group) {
    const chosen = group === this.view.group ? 0 : group;
    for (const chart of this.peers) {
      chart.view.group = chosen;
      chart.groupButtons.forEach((button, i) => button.setAttribute("aria-pressed", i + 1 === chosen));
      chart.repaint();
    }
  }

  listenToTools() {
    this.part("in").onclick = () => this.zoom(0.5);
    this.part("out").onclick = () => this.zoom(2);
    this.part("fit").onclick = () => this.showAll();
    this.part("search").oninput = event => this.search(event.target.value);
    this.part("search").onkeydown = event => {
      if (event.key === "Enter") this.goToMatch(event.shiftKey ? -1 : 1);
    };
    this.part("critical").onchange = event => {
      this.view.showCritical = event.target.checked;
      this.repaint();
    };
    this.scroller.onscroll = () => this.point(null);
  }

  listenToCanvas() {
    const {canvas, painter, view} = this;
    const move = share => this.show(view.from + share * view.span, view.span);
    const barAt = ({offsetX, offsetY}) => offsetX < painter.left || offsetY < GanttPainter.AXIS ? null
      : offsetY < painter.top ? this.layout.stepAt(painter.timeAt(offsetX))
      : this.layout.barAt(painter.rowAt(offsetY), painter.timeAt(offsetX), 2 * view.span / painter.plotWidth);
    let drag = null;
    canvas.onpointerdown = event => {
      drag = {x: event.clientX, from: view.from, moved: false};
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = event => {
      if (!drag) return this.point(barAt(event), event);
      drag.moved ||= Math.abs(event.clientX - drag.x) > 3;
      this.show(drag.from + (drag.x - event.clientX) / painter.plotWidth * view.span, view.span);
    };
    canvas.onpointerup = event => {
      if (drag && !drag.moved) {
        const bar = barAt(event);
        this.toggleGroup(bar?.group ?? 0);
        this.point(bar, event);
      }
      drag = null;
    };
    canvas.onpointercancel = () => drag = null;
    canvas.onpointerleave = event => event.pointerType === "touch" || this.point(null);
    canvas.ondblclick = event => this.zoom(event.shiftKey ? 4 : 0.25, painter.timeAt(event.offsetX));
    canvas.addEventListener("wheel", event => {
      const sideways = event.shiftKey ? event.deltaY || event.deltaX : event.deltaX;
      if (event.ctrlKey || event.metaKey) {
        this.zoom(Math.exp(Math.max(-60, Math.min(60, event.deltaY)) / 100), painter.timeAt(event.offsetX));
      } else if (Math.abs(sideways) >= Math.abs(event.deltaY)) {
        move(sideways / painter.plotWidth);
      } else {
        return; // The plain wheel scrolls the lanes and the page.
      }
      event.preventDefault();
    }, {passive: false});
    const keys = {
      "+": () => this.zoom(0.5), "=": () => this.zoom(0.5), "-": () => this.zoom(2), "0": () => this.showAll(),
      ArrowLeft: () => move(-0.2), ArrowRight: () => move(0.2),
    };
    canvas.onkeydown = event => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      keys[event.key]();
      event.preventDefault();
    };
  }
}

{
  const charts = [...document.querySelectorAll(".gantt")].map(root => new GanttChart(root));
  document.querySelectorAll(".timelines").forEach(set => GanttChart.link(charts.filter(chart => set.contains(chart.root))));
}
