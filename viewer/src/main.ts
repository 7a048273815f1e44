// Lays out the page: the verdict, the replay, and then the plots.

import "uplot/dist/uPlot.min.css";
import "./style.css";
import type { Page } from "./base/data";
import { el, note } from "./base/dom";
import { Playhead } from "./plots/chart";
import { Board } from "./plots/dashboard";
import { Model, type Moment } from "./replay/model";
import { provenance, summary } from "./summary";
import { Extent } from "./view/extent";
import { Live } from "./view/live";
import { panel } from "./view/panel";
import { addTooltip } from "./view/picking";
import { player } from "./view/player";
import { View } from "./view/view";

/** Bodies, in all, of the frames that the framing and the colour scales are taken from. */
const SAMPLED_BODIES = 400_000;

const page: Page = JSON.parse(document.getElementById("data")?.textContent ?? "");
const playhead = new Playhead();
const board = new Board(playhead, page.plots);
const verdict = el("section");
const stage = el("section");
const settings = el("section");

function showSummary(latest: Page): void {
  verdict.replaceChildren(...summary(latest));
  if (!latest.report) return;
  board.show(latest.plots, latest.report);
  if (!settings.querySelector("[open]")) settings.replaceChildren(provenance(latest.report));
}

function whyNoChains(moments: Moment[]): string | null {
  if (!page.report?.settings.contacts) return "They need a run with output.contacts=true.";
  const hasForces = page.mode === "live" || moments.some(({ forces }) => forces?.rows);
  return hasForces ? null : "No frame has a contact force.";
}

function showReplay(): void {
  if (!page.replay) {
    const why = page.no_replay ?? "the results have no frames. To get them, set output.interval.";
    stage.append(note(`There is no replay: ${why}`));
    return;
  }
  const canvas = el("canvas");
  const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
  if (!context) {
    stage.append(note("The replay needs WebGL 2, which this browser lacks or has turned off."));
    return;
  }
  const model = new Model(page.replay.header);
  const moments = model.read(page.replay.chunks);
  const scheme = page.mode === "preview" ? "material" : "speed";
  const view = new View(canvas, context, model, new Extent(page.report), scheme);
  const stride = Math.ceil((moments.length * (model.bodies.size + 5000)) / SAMPLED_BODIES);
  for (const [k, moment] of moments.entries()) {
    if (k % stride === 0 || k === moments.length - 1) view.allowFor(moment);
  }
  addTooltip(view);
  const live = page.mode === "live" ? new Live(view, page.report?.settings.step ?? 0) : null;
  const transport = live?.element ?? player(view, moments, playhead);
  const parts = [view.element, transport, panel(view, page.title, whyNoChains(moments))];
  stage.append(el("div", { className: "replay" }, ...parts));
  const cuts = page.replay.notes.join(" ");
  const rest = page.report ? "The VTK frames have everything." : "";
  if (cuts) stage.append(note(`To keep this page small: ${cuts} ${rest}`));
  live?.follow(showSummary);
}

const kind = { report: "Report", preview: "Preview", live: "Live" }[page.mode];
document.title = `${page.title} · cairnsim`;
const heading = el("header", {}, el("h1", {}, page.title), note(`${kind} · cairnsim`));
const details = page.description
  ? [el("section", {}, el("pre", {}, page.description))]
  : [board.element, settings];
document.body.append(el("main", {}, heading, verdict, stage, ...details));
showSummary(page);
showReplay();
