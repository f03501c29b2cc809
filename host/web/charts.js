"use strict";

const palette = ["#e08a1e", "#8d99ab", "#2a9d8f", "#d1495b", "#8e6bd6", "#7a9a2e", "#3aa6d0", "#c76bb0", "#a9744f"];

function shape(tag, attributes, text) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text !== undefined) made.textContent = text;
  return made;
}

// axis picks round ticks that cover the values, and maps them onto [from, to].
function axis(values, from, to) {
  const low = Math.min(...values), high = Math.max(...values);
  const rough = (high - low || 1) / 6, unit = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map(m => m * unit).find(s => s >= rough);
  const first = Math.floor(low / step), last = Math.max(Math.ceil(high / step), first + 1);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => +((first + i) * step).toFixed(6)),
    at: value => from + (to - from) * (value / step - first) / (last - first),
  };
}

function drawChart(holder, chart) {
  const width = Math.max(320, Math.min(736, holder.clientWidth)), height = 320;
  const lines = chart.lines.filter(line => line.points), points = lines.flatMap(line => line.points);
  if (points.length === 0) return;
  const x = axis(points.map(p => p[0]), 52, width - 14), y = axis(points.map(p => p[1]), height - 44, 10);
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${chart.y} against ${chart.x}` });
  for (const tick of y.ticks) {
    svg.append(shape("line", { x1: 52, x2: width - 14, y1: y.at(tick), y2: y.at(tick) }),
      shape("text", { x: 45, y: y.at(tick) + 4, "text-anchor": "end" }, tick));
  }
  for (const tick of x.ticks) svg.append(shape("text", { x: x.at(tick), y: height - 26, "text-anchor": "middle" }, tick));
  svg.append(shape("text", { x: width / 2 + 19, y: height - 6, "text-anchor": "middle" }, chart.x),
    shape("text", { transform: `translate(12 ${height / 2 - 17}) rotate(-90)`, "text-anchor": "middle" }, chart.y));
  const legend = element("div", "legend");
  lines.forEach((line, i) => {
    const colour = line.strong ? "var(--accent)" : line.dashed ? "var(--ink)" : palette[i % palette.length];
    svg.append(shape("polyline", {
      points: line.points.map(p => `${x.at(p[0])},${y.at(p[1])}`).join(" "), fill: "none", stroke: colour,
      "stroke-width": line.strong ? 3 : 1.5, "stroke-dasharray": line.dashed ? "5 4" : "none",
    }));
    for (const p of line.dashed ? [] : line.points) {
      const dot = shape("circle", { cx: x.at(p[0]), cy: y.at(p[1]), r: line.strong ? 3.5 : 2.2, fill: colour });
      dot.append(shape("title", {}, `${line.name}: ${p[1].toFixed(2)} at ${+p[0].toFixed(2)}`));
      svg.append(dot);
    }
    const key = element("span", "", line.name);
    key.style.setProperty("--line", colour);
    legend.append(key);
  });
  holder.append(svg, legend);
}

// shade colours a matrix by rank, so that a few large cells do not wash out the rest.
function shade(table) {
  const cells = [...table.querySelectorAll("td.number")].filter(cell => +cell.textContent > 0);
  const sorted = cells.map(cell => +cell.textContent).sort((a, b) => a - b);
  for (const cell of cells) {
    const share = 3 + 35 * (sorted.indexOf(+cell.textContent) / sorted.length) ** 2;
    cell.style.background = `color-mix(in srgb, var(--accent) ${share}%, transparent)`;
  }
}

for (const holder of document.querySelectorAll(".chart")) drawChart(holder, JSON.parse(holder.firstElementChild.textContent));
document.querySelectorAll("table.shaded").forEach(shade);
