"use strict";

const [form, text, message, results] = ["form", "text", "status", "frames"].map(id => document.getElementById(id));
let latest = 0;

function lineOf(name, frame, main) {
  const spans = (frame?.arguments ?? []).filter(a => a.label !== "V");
  return { name: frame ? name : `${name} (abstains)`, main, spans: spans.map(a => ({ ...a, note: a.prob?.toFixed(2) })) };
}

function draw(reply) {
  return reply.sentences.flatMap((sentence, i) => sentence.frames.map(frame => {
    const members = Object.entries(reply.members).map(([name, own]) => lineOf(name, own[i].frames?.find(f => f.predicate === frame.predicate)));
    return drawFrame(frame.lemma ?? "", sentence.words, frame.predicate, [lineOf("the ensemble", frame, true), ...members]);
  }));
}

async function label() {
  const turn = ++latest;
  let frames = [], note;
  try {
    const response = await fetch("v1/label?members", { method: "POST", body: JSON.stringify({ text: text.value }) });
    const reply = await response.json();
    if (response.ok) frames = draw(reply);
    note = reply.error ?? (frames.length ? "" : "No predicate found.");
  } catch {
    note = "The server cannot be reached.";
  }
  if (turn !== latest) return; // a later answer wins
  results.replaceChildren(...frames);
  message.textContent = note;
}

form.addEventListener("submit", event => {
  event.preventDefault();
  label();
});
text.addEventListener("keydown", event => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    label();
  }
});
label();
