/** A problem report. Messages may quote the document, so it has only their kinds. */

import { packFolder } from "../engine/packs";
import { version } from "../site";
import type { Job } from "./job";

export function report(job: Job): string {
  const result = job.output.value?.result;
  const problem = job.problem.value;
  const facts = {
    untypeset: version,
    build: `${packFolder("converter", "")} ${packFolder("runtime", "")}`,
    browser: navigator.userAgent,
    "file size": `${job.file.size} bytes`,
    producer: result?.producer,
    "pages converted": result?.pages.length,
    "page last picked": job.pickedPage,
    settings: JSON.stringify(job.settings.value),
    // An internal error's message is only its type and its place in our code.
    error: problem?.kind === "internal" ? problem.message : problem?.kind,
    notices: job.output.value?.notices
      .map(({ kind, page }) => (page ? `${kind} (${page})` : kind))
      .join(", "),
  };
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value ? `${name}: ${value}` : [],
  );
  return ["What went wrong:", "", ...lines].join("\n");
}
