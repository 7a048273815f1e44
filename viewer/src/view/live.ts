// Follows a run as it goes on, and steers it. `crates/cairnsim-view/src/server.rs` is the other side.

import { Plane, Vector3 } from "three";
import type { Chunk, Page, Triple } from "../base/data";
import { button, checkbox, el, field } from "../base/dom";
import { quantity } from "../base/format";
import { pick, rayOf } from "./picking";
import type { View } from "./view";

/** The least milliseconds between two summaries of a run that is not paused. */
const SUMMARY_EVERY = 2000;
/** Seconds. In real time, longer steps come too seldom for a body to follow the mouse. */
const LONGEST_DRAGGED_STEP = 0.1;

interface Wishes {
  paused: boolean;
  paced: boolean;
}

interface News extends Wishes {
  version: number;
  cast: Chunk[];
  moment: Chunk[];
  is_over: boolean;
}

type Command =
  | { action: "pause" | "resume" | "step" | "release" }
  | { action: "pace"; on: boolean }
  | { action: "drag"; body: number; anchor: Triple; target: Triple };

async function ask<Answer>(path: string, command?: Command): Promise<Answer> {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const response = await fetch(path, command && { ...post, body: JSON.stringify(command) });
  return response.json();
}

export class Live {
  readonly element: HTMLElement;
  readonly #view: View;
  readonly #toggle = button("Pause", () =>
    this.#send({ action: this.#isPaused ? "resume" : "pause" }),
  );
  readonly #pace = checkbox(true, (on) => this.#send({ action: "pace", on }));
  readonly #status = el("span", { className: "note", role: "status" });
  /** Its length in seconds. */
  readonly #step: number;
  readonly #controls: HTMLFieldSetElement;
  /** Commands go one at a time, so that they arrive in order. The first is under way. */
  #queue: Command[] = [];
  #isPaused = false;

  constructor(view: View, stepLength: number) {
    this.#view = view;
    this.#step = stepLength;
    const step = button("Step", () => this.#send({ action: "step" }));
    this.#controls = el("fieldset", {}, this.#toggle, step, field("Real time", this.#pace));
    this.element = el("div", { className: "transport live" }, this.#controls, this.#status);
    view.element.addEventListener("pointerdown", (event) => this.#grab(event), { capture: true });
  }

  /** Runs until the run is over. */
  async follow(showSummary: (page: Page) => void): Promise<void> {
    const view = this.#view;
    let [version, cast, due, summarised] = [0, 0, 0, -1];
    const refresh = async (): Promise<void> => {
      const began = performance.now();
      due = Number.POSITIVE_INFINITY;
      const page = await ask<Page>("summary");
      summarised = page.report?.time ?? summarised;
      showSummary(page);
      due = performance.now() + Math.max(SUMMARY_EVERY, 10 * (performance.now() - began));
    };
    try {
      for (;;) {
        // A hidden page wants no pictures, but still says that it is there.
        const known = document.hidden && version > 0 ? Number.MAX_SAFE_INTEGER : version;
        const news = await ask<News>(`news?version=${known}&cast=${cast}`);
        cast += news.cast.length;
        for (const moment of view.model.read([...news.cast, ...news.moment])) {
          view.allowFor(moment);
          view.show(moment);
          if (version === 0) view.reframe();
          version = news.version;
        }
        if (this.#queue.length === 0) this.#reflect(news);
        if (news.is_over) break;
        const isStale = summarised < (view.frame?.time ?? 0) - this.#step / 2;
        const isDue = news.paused ? isStale && Number.isFinite(due) : performance.now() > due;
        if (isDue) refresh().catch(() => {});
        if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), pause(200)]);
      }
      await refresh();
      this.#status.textContent = "The run is over. Its report.html has the replay.";
    } catch {
      this.#status.textContent = "The run no longer answers. `cairnsim view` opens its results.";
    }
    this.#controls.disabled = true;
  }

  #reflect({ paused, paced }: Wishes): void {
    this.#isPaused = paused;
    this.#toggle.textContent = paused ? "Resume" : "Pause";
    this.#pace.checked = paced;
    const hint = this.#hint(paused, paced);
    // A screen reader would repeat it at every change.
    if (this.#status.textContent !== hint) this.#status.textContent = hint;
  }

  #hint(isPaused: boolean, isPaced: boolean): string {
    if (isPaced && this.#step > LONGEST_DRAGGED_STEP) {
      const rate = `A drag acts once a step, which is every ${quantity(this.#step, "s")}.`;
      return `${rate} To drag, run again with --set simulation.step=10ms`;
    }
    return isPaused ? "Resume, and drag a body to pull it." : "Drag a body to pull it.";
  }

  async #send(command: Command): Promise<void> {
    if (this.#controls.disabled) return;
    // Only the latest place of the mouse matters.
    if (
      this.#queue.length > 1 &&
      command.action === "drag" &&
      this.#queue.at(-1)?.action === "drag"
    ) {
      this.#queue.pop();
    }
    if (this.#queue.push(command) > 1) return;
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      // A run that has gone is reported by `follow`.
      const wishes = await ask<Wishes>("command", next).catch(() => null);
      this.#queue.shift();
      if (wishes && this.#queue.length === 0 && !this.#controls.disabled) this.#reflect(wishes);
    }
  }

  #grab(event: PointerEvent): void {
    const view = this.#view;
    const hit = event.button === 0 && !view.leash && !this.#controls.disabled && pick(view, event);
    if (!hit) return;
    event.stopPropagation();
    const { body, point: target } = hit;
    const anchor = target.clone().sub(hit.position).applyQuaternion(hit.turn.conjugate());
    const facing = view.eye.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, target);
    view.leash = () => {
      const ends = [target];
      if (!view.frame) return ends;
      view.model.visit(view.frame, (pose) => {
        if (pose.body === body)
          ends.push(anchor.clone().applyQuaternion(pose.turn).add(pose.position));
      });
      return ends;
    };
    const pull = (move: PointerEvent): void => {
      rayOf(view, move).ray.intersectPlane(plane, target);
      this.#send({
        action: "drag",
        body: body.id,
        anchor: anchor.toArray(),
        target: target.toArray(),
      });
      view.redraw();
    };
    const held = new AbortController();
    const release = (): void => {
      held.abort();
      view.leash = null;
      this.#send({ action: "release" });
      view.redraw();
    };
    view.element.setPointerCapture(event.pointerId);
    view.element.addEventListener("pointermove", pull, held);
    view.element.addEventListener("lostpointercapture", release, held);
  }
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
