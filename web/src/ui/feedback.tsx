/** Brief messages at the foot of the window. */

import { signal } from "@preact/signals";
import { asProblem, Problem } from "../engine/types";
import { explain, text } from "../text";

const message = signal("");
let timer: ReturnType<typeof setTimeout> | undefined;

export function say(words: string, seconds = 4): void {
  message.value = words;
  clearTimeout(timer);
  timer = setTimeout(() => (message.value = ""), seconds * 1000);
}

/** Says why a piece of work failed or, if given, that it succeeded. */
export function attempt(work: Promise<unknown>, success?: string): void {
  work.then(
    () => success === undefined || say(success),
    (error: unknown) => say(explain(asProblem(error)), 10),
  );
}

export function copy(content: string, success: string): void {
  const write = async () => navigator.clipboard.writeText(content);
  attempt(write().catch(clipboardRefused), success);
}

export function clipboardRefused(error: unknown): never {
  throw error instanceof Problem ? error : new Problem("clipboard");
}

export function Toast() {
  return (
    <div class="toast" role="status">
      {message.value && <p>{message.value}</p>}
    </div>
  );
}

/** Runs a download, saying so only if it takes a while. */
export function saveWith(save: () => unknown, remark = () => ""): void {
  const slow = setTimeout(() => say(text.value.preparing, 600), 400);
  const saving = Promise.resolve().then(save);
  attempt(saving.finally(() => clearTimeout(slow)).then(() => say(remark(), 8)));
}
