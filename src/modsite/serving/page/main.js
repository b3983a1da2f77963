// The page's state and requests. Calls are always the server's, so they match `modsite scan`.

import * as views from "./views.js";

const $ = (id) => document.getElementById(id);
const CUTS = [0.0001, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];
const [TRACKS_AT_A_TIME, CALLS_AT_A_TIME] = [8, 200];

let cut = null; // Until the slider moves, each model calls at its own default.
let shown = null; // The last query and its result, which downloads must match.
let pending = null;
let order = { key: "p_value", sign: 1 };

async function ask(path, options = {}) {
  const token = $("token").value.trim();
  const reply = await fetch(path, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  if (reply.status === 401) $("login").hidden = false;
  if (!reply.ok) throw new Error((await reply.json().catch(() => ({}))).error ?? `The server answered ${reply.status}.`);
  return reply;
}

function say(text, isError = false) {
  $("status").textContent = text;
  $("status").className = isError ? "error" : "";
}

const reporting = (action) => (event) => {
  if (event?.type === "submit") event.preventDefault();
  return action().catch((error) => error.name === "AbortError" || say(error.message, true));
};

async function loadModels() {
  const models = await (await ask("models")).json();
  $("login").hidden = true;
  say("");
  const box = (model) => views.element("label", {}, views.element("input", { type: "checkbox", value: model.target, checked: "" }), ` ${model.target}`);
  const ofSites = models.filter((model) => model.kind !== "reads");
  $("targets").replaceChildren($("targets").firstElementChild, ...ofSites.map(box));
  $("cards").replaceChildren($("cards").firstElementChild, ...models.map(views.card));
}

async function input() {
  const [file] = $("file").files;
  if (!file) return /^\s*[>;#]/.test($("fasta").value) || !$("fasta").value.trim() ? $("fasta").value : `>pasted\n${$("fasta").value}`;
  return file.name.endsWith(".gz") ? new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : file;
}

async function scan() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const query = new URLSearchParams([...$("targets").querySelectorAll(":checked")].map((box) => ["target", box.value]));
  try {
    if (!query.size) throw new Error("Pick at least one modification.");
    if (cut !== null) query.set("max_p", cut);
    say("Scanning…");
    const body = await input();
    const reply = await ask(`scan?${query}&format=json`, { method: "POST", body, signal });
    shown = { query, body, ...(await reply.json()), tracks: TRACKS_AT_A_TIME, calls: CALLS_AT_A_TIME };
  } catch (error) {
    if (!signal.aborted) $("results").hidden = true;
    throw error;
  }
  say("");
  $("results").hidden = false;
  $("summary").replaceChildren(...views.summary(shown.summary));
  drawTracks();
  drawCalls();
}

function drawTracks() {
  const targets = shown.summary.map((tally) => tally.target);
  const byRecord = Map.groupBy(shown.rows, (row) => row.record);
  $("tracks").replaceChildren(...shown.sequences.slice(0, shown.tracks).map((each) => views.track(each, byRecord.get(each.record) ?? [], targets)));
  $("more-tracks").hidden = shown.tracks >= shown.sequences.length;
}

function drawCalls() {
  const { key, sign } = order;
  const sorted = shown.rows.toSorted((a, b) => sign * ((a[key] > b[key]) - (a[key] < b[key])));
  $("calls").replaceChildren(...views.calls(sorted.slice(0, shown.calls), order, (next) => {
    order = { key: next, sign: next === key ? -sign : 1 };
    drawCalls();
  }));
  $("more-calls").hidden = shown.calls >= sorted.length;
}

async function download(format) {
  const reply = await ask(`scan?${shown.query}&format=${format}`, { method: "POST", body: shown.body });
  const link = views.element("a", { href: URL.createObjectURL(await reply.blob()), download: `modsite.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function setCut(value) {
  cut = value;
  $("cut").textContent = cut ?? "each model's default";
  $("reset").hidden = cut === null;
}

const rescan = reporting(async () => shown && scan());
$("login").onsubmit = reporting(loadModels);
$("query").onsubmit = reporting(scan);
$("targets").onchange = $("threshold").onchange = rescan;
$("threshold").oninput = () => setCut(CUTS[$("threshold").value]);
$("reset").onclick = () => {
  $("threshold").value = $("threshold").defaultValue;
  setCut(null);
  rescan();
};
$("fasta").oninput = () => ($("file").value = "");
$("file").onchange = () => ($("fasta").value = "");
$("example").onclick = reporting(async () => {
  $("file").value = "";
  $("fasta").value = await (await ask("page/example.fa")).text();
  await scan();
});
$("more-tracks").onclick = () => {
  shown.tracks *= 2;
  drawTracks();
};
$("more-calls").onclick = () => {
  shown.calls *= 2;
  drawCalls();
};
for (const format of ["tsv", "bed"]) $(format).onclick = reporting(() => download(format));
setCut(null);
reporting(loadModels)();
