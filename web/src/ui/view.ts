/** Which panes show: two side by side on a wide screen, and one at a time on a narrow one. */

import { computed, signal } from "@preact/signals";
import type { Target, Viewer } from "../viewer";

const WIDE = ["compare", "edit"] as const;
const NARROW = ["preview", "edit", "pdf", "outline"] as const;
type View = (typeof WIDE | typeof NARROW)[number];

const narrowScreen = matchMedia("(width < 56rem)"); // as in the style sheets
const isNarrow = signal(narrowScreen.matches);
narrowScreen.onchange = ({ matches }) => (isNarrow.value = matches);

export const chosenView = signal<View>("compare");
export const views = computed<readonly View[]>(() => (isNarrow.value ? NARROW : WIDE));
export const view = computed(() =>
  views.value.includes(chosenView.value) ? chosenView.value : views.value[0]!,
);

export const viewer = signal<Viewer | undefined>(undefined);

let pendingJump: Target | undefined;

/** Shows a place in the document, in a view that has the pane which matters. */
export function jump(target: Target, pane: "preview" | "pdf"): void {
  if (isNarrow.value || pane === "pdf") chosenView.value = pane;
  pendingJump = target;
  requestAnimationFrame(finishJump);
}

/** The viewer loads after the result, so a quick click has to wait for it. */
export function finishJump(): void {
  if (!viewer.value || !pendingJump) return;
  viewer.value.jump(pendingJump);
  pendingJump = undefined;
}
