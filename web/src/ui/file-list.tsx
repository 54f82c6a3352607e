import { Ban, Check, CircleAlert, Clock, LoaderCircle } from "lucide-preact";
import { LockKeyhole, ScanText, TriangleAlert } from "lucide-preact";
import { text } from "../text";
import { saveAll } from "../work/downloads";
import type { Job } from "../work/job";
import { converting, jobs, selected } from "../work/queue";
import { close } from "./actions";
import { Button } from "./controls";
import { saveWith } from "./feedback";
import { needsAttention } from "./notices";

const ICONS = {
  waiting: Clock,
  converting: LoaderCircle,
  done: Check,
  noted: TriangleAlert,
  scan: ScanText,
  locked: LockKeyhole,
  error: CircleAlert,
  cancelled: Ban,
};

export function FileList() {
  const t = text.value;
  return (
    <section class="files" aria-label={t.files}>
      <Summary />
      <ul>
        {jobs.value.map((job) => (
          <Row key={job} job={job} />
        ))}
      </ul>
      <Actions />
    </section>
  );
}

const finished = () => jobs.value.filter((job) => job.output.value);

function Summary() {
  const t = text.value;
  return (
    <h2>
      {t.files} <small>{t.filesDone(finished().length, jobs.value.length)}</small>
    </h2>
  );
}

function stateOf(job: Job): keyof typeof ICONS {
  const state = job.state.value;
  if (state === "converting" && job.progress.value.step === "waiting") return "waiting";
  if (state === "done" && job.output.value!.notices.some(needsAttention)) return "noted";
  if (job.problem.value?.kind === "needs-ocr") return "scan";
  return job.problem.value?.kind.includes("password") ? "locked" : state;
}

function Row({ job }: { job: Job }) {
  const state = stateOf(job);
  const [Icon, label] = [ICONS[state], text.value.states[state]];
  return (
    <li data-state={state}>
      <button
        type="button"
        class="row"
        title={`${job.path}: ${label}`}
        aria-current={selected.value === job}
        onClick={() => (selected.value = job)}
      >
        <Icon role="img" aria-hidden="false" aria-label={label} />
        <span>{job.stem}</span>
      </button>
    </li>
  );
}

function Actions() {
  const t = text.value;
  const done = finished();
  const leftOut = jobs.value.length - done.length;
  // From the end, or each cancelled file would hand its worker to the next.
  const cancelAll = () => converting.value.toReversed().forEach((job) => job.cancel());
  const remark = () =>
    [
      leftOut && t.leftOut(leftOut),
      done.some((job) => job.output.value!.lacksPictures) && t.notDrawn,
    ]
      .filter(Boolean)
      .join(" ");
  const save = () => saveWith(() => saveAll(done), remark);
  return (
    <div class="buttons">
      {converting.value.length ? (
        <Button label={t.cancelAll} onClick={cancelAll} />
      ) : (
        <Button label={t.downloadAll} disabled={!done.length} onClick={save} />
      )}
      <Button label={t.clear} look="quiet" onClick={() => close(jobs.value)} />
    </div>
  );
}
