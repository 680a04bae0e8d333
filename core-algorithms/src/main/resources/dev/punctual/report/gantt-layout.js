"use strict";

/** Sorts a chart's bars into rows in which none overlap, so that each row can be bisected. */
class GanttLayout {
  constructor(data) {
    this.unit = data.unit ? " " + data.unit : "";
    this.onlyTasks = data.onlyTasks;
    this.groups = data.groups;
    this.markers = data.markers.filter(marker => marker.time !== null);
    this.lanes = data.lanes.map(name => ({name, bars: [], sleeps: []}));
    data.sleeps.forEach(([lane, start, finish]) => this.lanes[lane].sleeps.push({start, finish}));
    this.hasSleeps = data.sleeps.length > 0;
    this.curveName = data.curveName;
    this.curve = [];
    for (let i = 0; i + 2 < data.curve.length; i += 2) {
      this.curve.push({start: data.curve[i], value: data.curve[i + 1], finish: data.curve[i + 2]});
    }
    this.peak = this.curve.reduce((most, step) => Math.max(most, step.value), 0);
    this.bars = data.bars.map(([lane, label, start, finish, group, note, open, close]) =>
      ({lane: this.lanes[lane], label, start, finish, group, note, open, close, row: -1, critical: false}));
    this.paths = data.paths.map(path => path.map(number => this.bars[number]));
    this.paths.forEach(path => path.forEach(bar => bar.critical = true));
    this.hasWindows = this.bars.some(bar => bar.open !== undefined);

    this.start = this.bars.reduce((least, bar) => Math.min(least, bar.start), this.bars.length ? Infinity : 0);
    this.finish = this.bars.reduce((most, bar) => Math.max(most, bar.close ?? 0, bar.finish), this.start);
    // A chart starts at 0 unless its times are far from there, as those of a clock are.
    if (this.start > 0 && this.start < this.finish - this.start) this.start = 0;

    this.rows = [];
    this.bars.sort((a, b) => a.start - b.start || a.finish - b.finish);
    this.bars.forEach(bar => bar.lane.bars.push(bar));
    this.lanes.forEach((lane, number) => this.stack(lane, number));
  }

  stack(lane, number) {
    const byFinish = [...lane.bars].sort((a, b) => a.finish - b.finish);
    const newRow = () => this.rows.push({lane, bars: [], windows: []}) - 1;
    const free = [newRow()];
    lane.firstRow = free[0];
    lane.shaded = number % 2 === 1;
    let ended = 0;
    let busy = 0;
    for (const bar of lane.bars) {
      const rounding = Math.abs(bar.start) * 1e-14;
      while (byFinish[ended].row >= 0 && byFinish[ended].finish <= bar.start + rounding) {
        free.push(byFinish[ended++].row);
      }
      bar.row = free.pop() ?? newRow();
      this.rows[bar.row].bars.push(bar);
      if (bar.open !== undefined) this.rows[bar.row].windows.push({start: bar.open, finish: bar.close, bar});
      busy += bar.finish - bar.start;
    }
    lane.rowCount = this.rows.length - lane.firstRow;
    lane.load = busy / lane.rowCount / (this.finish - this.start || 1);
  }

  /** Returns the position of a row's first bar that finishes at or after a time. */
  static firstAfter(bars, time) {
    let low = 0;
    for (let high = bars.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (bars[middle].finish < time) low = middle + 1; else high = middle;
    }
    return low;
  }

  /** Returns the bar on a row that is nearest to a time, if it lies within a margin. */
  barAt(row, time, margin) {
    const bars = this.rows[row]?.bars ?? [];
    const next = GanttLayout.firstAfter(bars, time);
    if (bars[next]?.start <= time + margin) return bars[next];
    return bars[next - 1]?.finish >= time - margin ? bars[next - 1] : null;
  }

  /** Returns the step of the curve at a time, which can be pointed at like a bar. */
  stepAt(time) {
    const step = this.curve[GanttLayout.firstAfter(this.curve, time)];
    return step?.start <= time ? step : null;
  }

  time(value, decimals = Math.abs(value) < 1 ? 6 : 3) {
    return value.toLocaleString("en-US", {maximumFractionDigits: decimals}) + this.unit;
  }

  amount(value) { return value.toLocaleString("en-US", {maximumSignificantDigits: 3}); }

  describe(bar) {
    if (!bar.lane) return `${this.curveName} ${this.amount(bar.value)}\n${this.time(bar.start)} to ${this.time(bar.finish)}`;
    const cut = text => text.length > 300 ? text.slice(0, 300) + "\u2026" : text;
    return [
      cut(bar.label),
      cut(this.groups[bar.group]),
      "on " + cut(bar.lane.name),
      `${this.time(bar.start)} to ${this.time(bar.finish)} (${this.time(bar.finish - bar.start)})`,
      bar.open === undefined ? "" : `reserved from ${this.time(bar.open)} to ${this.time(bar.close)}`,
      bar.critical ? "on the critical path" : "",
      cut(bar.note),
    ].filter(line => line).join("\n");
  }
}
