"use strict";

const corpus = JSON.parse(document.getElementById("corpus").textContent);
const [filter, search, count, list, more] = ["filter", "search", "count", "sentences", "more"].map(id => document.getElementById(id));
const GOLD = 0, ENSEMBLE = 1, PAGE = 10;

// mistakes are the arguments that an output has in excess, or misses.
function mistakes(predicate, output) {
  const gold = predicate.frames[GOLD], frame = predicate.frames[output] ?? [];
  return [...frame.filter(a => !gold.includes(a)), ...gold.filter(a => !frame.includes(a))];
}

// mends reports whether one output is right about something that another has wrong.
function mends(predicate, better, worse) {
  const remaining = mistakes(predicate, better);
  return mistakes(predicate, worse).some(a => !remaining.includes(a));
}

const filters = {
  all: () => true,
  fixed: predicate => mends(predicate, ENSEMBLE, corpus.best),
  broke: predicate => mends(predicate, corpus.best, ENSEMBLE),
  wrong: predicate => mistakes(predicate, ENSEMBLE).length > 0,
};

function spansOf(predicate, frame) {
  return frame.flatMap(a => {
    const [label, ...bounds] = predicate.arguments[a], spans = [];
    for (let i = 0; i < bounds.length; i += 2) {
      spans.push({ label: (i ? "C-" : "") + corpus.labels[label], start: bounds[i], end: bounds[i + 1], wrong: !predicate.frames[GOLD].includes(a) });
    }
    return spans;
  });
}

function draw([sentence, predicate]) {
  const words = sentence.words ?? Array.from({ length: sentence.length }, (_, i) => i === predicate.token ? predicate.lemma : String(i));
  const lines = predicate.frames.map((frame, i) => ({
    name: corpus.outputs[i] + (frame ? "" : " (abstains)"), main: i <= ENSEMBLE, spans: spansOf(predicate, frame ?? []),
  }));
  return drawFrame(`Sentence ${sentence.number}: ${predicate.lemma}`, words, predicate.token, lines);
}

let found = [];

function showMore() {
  list.append(...found.slice(list.children.length, list.children.length + PAGE).map(draw));
  more.hidden = list.children.length === found.length;
}

function find() {
  const wanted = search.value.trim().toLowerCase();
  found = corpus.sentences.flatMap(sentence => {
    const inText = !wanted || String(sentence.number) === wanted || sentence.words?.join(" ").toLowerCase().includes(wanted);
    return sentence.predicates.filter(p => (inText || p.lemma.toLowerCase() === wanted) && filters[filter.value](p)).map(p => [sentence, p]);
  });
  count.textContent = `${found.length} predicates`;
  list.replaceChildren();
  showMore();
}

filter.addEventListener("change", find);
search.addEventListener("input", find);
more.addEventListener("click", showMore);
find();
