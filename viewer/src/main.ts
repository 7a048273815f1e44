// The entry point, which lays out the page: the summary, the replay, and then the plots.
//
// The folders are layers. `biome.json` lets each import only from those that are named after its colon:
//   base/    Data types, the decoding of chunks, and helpers: nothing
//   plots/   The plots, drawn by uPlot: base
//   replay/  The bodies and frames of a replay, and their colours: base
//   render/  Drawing them with three.js: base, replay
//   view/    The interactive 3D view and its controls: all of the above

import "uplot/dist/uPlot.min.css";
import "./style.css";
import type { Page } from "./base/data";
import { el, note } from "./base/dom";
import { Playhead } from "./plots/chart";
import { Dashboard } from "./plots/dashboard";
import { type FrameChunks, Model } from "./replay/model";
import { provenance, summary } from "./summary";
import { Extent } from "./view/extent";
import { Live } from "./view/live";
import { panel } from "./view/panel";
import { addTooltip } from "./view/picking";
import { player } from "./view/player";
import { View } from "./view/view";

/** The camera's framing and the colour scales come from a sample of frames, with about this many bodies in all. */
const SAMPLED_BODIES = 400_000;

const page: Page = JSON.parse(document.getElementById("data")?.textContent ?? "");
const playhead = new Playhead();
const dashboard = new Dashboard(playhead, page.plots);
const verdict = el("section");
const replaySection = el("section");
const settings = el("section");

function showSummary(latest: Page): void {
  verdict.replaceChildren(...summary(latest));
  if (!latest.report) return;
  dashboard.show(latest.plots, latest.report);
  if (!settings.querySelector("[open]")) settings.replaceChildren(provenance(latest.report));
}

/** The reason why force chains cannot be shown, or null if they can. */
function whyNoChains(frames: FrameChunks[]): string | null {
  if (!page.report?.settings.contacts) return "They need a run with output.contacts=true.";
  const hasForces = page.mode === "live" || frames.some(({ forces }) => forces?.rows);
  return hasForces ? null : "No frame has a contact force.";
}

function showReplay(): void {
  if (!page.replay) {
    const why = page.no_replay ?? "the results have no frames. To get them, set output.interval.";
    replaySection.append(note(`There is no replay: ${why}`));
    return;
  }
  const canvas = el("canvas");
  const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
  if (!context) {
    replaySection.append(
      note("The replay needs WebGL 2, which this browser lacks or has turned off."),
    );
    return;
  }
  const model = new Model(page.replay.header);
  const frames = model.read(page.replay.chunks);
  const scheme = page.mode === "preview" ? "material" : "speed";
  const view = new View(canvas, context, model, new Extent(page.report), scheme);
  const stride = Math.ceil((frames.length * (model.bodies.size + 5000)) / SAMPLED_BODIES);
  for (const [k, frameChunks] of frames.entries()) {
    if (k % stride === 0 || k === frames.length - 1) view.includeInExtent(frameChunks);
  }
  addTooltip(view);
  const live = page.mode === "live" ? new Live(view, page.report?.settings.step ?? 0) : null;
  const transport = live?.element ?? player(view, frames, playhead);
  const parts = [view.element, transport, panel(view, page.title, whyNoChains(frames))];
  replaySection.append(el("div", { className: "replay" }, ...parts));
  const cuts = page.replay.notes.join(" ");
  const rest = page.report ? "The VTK frames have everything." : "";
  if (cuts) replaySection.append(note(`To keep this page small: ${cuts} ${rest}`));
  live?.follow(showSummary);
}

const kind = { report: "Report", preview: "Preview", live: "Live" }[page.mode];
document.title = `${page.title} · cairnsim`;
const heading = el("header", {}, el("h1", {}, page.title), note(`${kind} · cairnsim`));
const details = page.description
  ? [el("section", {}, el("pre", {}, page.description))]
  : [dashboard.element, settings];
document.body.append(el("main", {}, heading, verdict, replaySection, ...details));
showSummary(page);
showReplay();
