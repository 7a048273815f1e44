// The dashboard: the sections of the page that hold the plots of the steps and of the tracks.

import { columnsOf } from "../base/chunk";
import type { Plots, Report } from "../base/data";
import { el, field, menu, note } from "../base/dom";
import { quantity } from "../base/format";
import { draw, type Playhead } from "./chart";
import { ofSteps, ofTrack } from "./definitions";

/** The most tracks that the overview shows. */
const OVERVIEW_TRACKS = 12;

function stageTimes({ seconds }: Report): HTMLElement {
  const times = Object.entries({ ...seconds.stages, output: seconds.output });
  const longest = Math.max(...times.map(([, time]) => time));
  const rows = times.flatMap(([name, time]) => {
    const bar = el("i");
    bar.style.width = `${(100 * time) / longest}%`;
    return [el("span", {}, name.replace("_", " ")), bar, el("span", {}, quantity(time, "s", 2))];
  });
  const bars = el("div", { className: "bars" }, ...rows);
  return el("figure", {}, el("figcaption", {}, "Time per stage"), bars);
}

/** The name of a track, from the stem of its file, in which the run escaped unsafe characters as `%XX`. */
function nameOf(file: string): string {
  return new URLSearchParams(`name=${file}`).get("name") ?? file;
}

export class Dashboard {
  readonly element = el("div");
  readonly #steps = el("div", { className: "plots" });
  readonly #tracks = el("div", { className: "plots" });
  readonly #notes = el("div");
  readonly #playhead: Playhead;
  #drawn = new AbortController();
  /** The track that is shown in full, or null for the overview. */
  #chosen: number | null = null;
  #redraw = (): void => {};

  constructor(playhead: Playhead, { tracks }: Plots) {
    this.#playhead = playhead;
    this.element.append(el("section", {}, el("h2", {}, "Steps"), this.#steps));
    if (tracks.length > 0) {
      const overview = tracks.length > OVERVIEW_TRACKS ? `the first ${OVERVIEW_TRACKS}` : "all";
      const names = tracks.map(({ file }, k): [string, number] => [nameOf(file), k]);
      const choice = menu([[`Overview of ${overview}`, null], ...names], (chosen) => {
        this.#chosen = chosen;
        this.#redraw();
      });
      const heading = el("header", {}, el("h2", {}, "Tracks"), field("Track", choice));
      this.element.append(el("section", {}, heading, this.#tracks));
    }
    this.element.append(this.#notes);
  }

  show(plots: Plots, report: Report): void {
    this.#redraw = () => {
      this.#drawn.abort();
      this.#drawn = new AbortController();
      const chosen = this.#chosen;
      const tracks = plots.tracks.filter((_, k) =>
        chosen === null ? k < OVERVIEW_TRACKS : k === chosen,
      );
      const ofTracks = tracks.flatMap(({ file, table }) =>
        ofTrack(columnsOf(table), nameOf(file), report).slice(
          0,
          chosen === null && tracks.length > 1 ? 1 : undefined,
        ),
      );
      const steps = plots.steps?.rows ? ofSteps(columnsOf(plots.steps), report) : [];
      const [first = [], second = []] = [steps, ofTracks].map((charts) =>
        charts.map((chart) => draw(chart, this.#playhead, this.#drawn.signal)),
      );
      this.#steps.replaceChildren(...first, stageTimes(report));
      this.#tracks.replaceChildren(...second);
      this.#notes.replaceChildren(...plots.notes.map(note));
    };
    this.#redraw();
  }
}
