"use strict";

// Whatever users wrote reaches the page through textContent alone.
function element(tag, className, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  return made;
}

function kindOf(label) {
  if (/A(RG)?0$/.test(label)) return "agent";
  if (/A(RG)?1$/.test(label)) return "patient";
  return /A(RG)?M/.test(label) ? "adjunct" : "";
}

// drawFrame lays one predicate's spans under the words, a line for each of
// lines: {name, main, spans: [{label, start, end, note, wrong}]}.
function drawFrame(title, words, predicate, lines) {
  const grid = element("div", "tokens");
  const edges = [predicate, ...lines.flatMap(line => line.spans.flatMap(span => [span.start, span.end - 1]))];
  // A long run of words with no edge in it shrinks to an ellipsis, so that the spans fit the page.
  const shown = i => words.length <= 16 || edges.some(edge => Math.abs(edge - i) <= 2);
  const columns = [];
  const place = (child, row, first, last) => {
    child.style.gridArea = `${row} / ${first} / auto / ${last + 1}`;
    grid.append(child);
  };
  place(element("div", "who"), 1, 1, 1);
  words.forEach((word, i) => {
    const elided = !shown(i) && i > 0 && !shown(i - 1);
    columns.push((columns.at(-1) ?? 1) + (elided ? 0 : 1));
    if (!elided) place(element("div", i === predicate ? "word predicate" : "word", shown(i) ? word : "…"), 1, columns[i], columns[i]);
  });
  lines.forEach((line, i) => {
    place(element("div", line.main ? "who main" : "who", line.name), i + 2, 1, 1);
    for (const span of line.spans) {
      const text = span.note ? `${span.label} ${span.note}` : span.label;
      place(element("div", `span ${kindOf(span.label)} ${span.wrong ? "wrong" : ""}`, text), i + 2, columns[span.start], columns[span.end - 1]);
    }
  });
  const frame = element("div", "frame");
  const scroll = element("div", "scroll");
  scroll.append(grid);
  frame.append(element("h3", "", title));
  if (!words.every((_, i) => shown(i))) frame.append(element("p", "soft whole", words.join(" ")));
  frame.append(scroll);
  return frame;
}
