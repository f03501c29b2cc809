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
  grid.style.gridTemplateColumns = `repeat(${words.length + 1}, auto)`;
  const place = (child, row, start, end) => {
    child.style.gridArea = `${row} / ${start + 2} / auto / ${end + 2}`;
    grid.append(child);
  };
  place(element("div", "who"), 1, -1, 0);
  words.forEach((word, i) => place(element("div", i === predicate ? "word predicate" : "word", word), 1, i, i + 1));
  lines.forEach((line, i) => {
    place(element("div", line.main ? "who main" : "who", line.name), i + 2, -1, 0);
    for (const span of line.spans) {
      const text = span.note ? `${span.label} ${span.note}` : span.label;
      place(element("div", `span ${kindOf(span.label)} ${span.wrong ? "wrong" : ""}`, text), i + 2, span.start, span.end);
    }
  });
  const frame = element("div", "frame");
  const scroll = element("div", "scroll");
  scroll.append(grid);
  frame.append(element("h3", "", title), scroll);
  return frame;
}
