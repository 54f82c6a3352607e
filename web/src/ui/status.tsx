/** What is happening to a file, or what it needs: a bar above its result, or a card in its place. */

import { useSignal } from "@preact/signals";
import { CircleAlert, LockKeyhole, ScanText } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { downloadSize, FOR_OCR } from "../engine/packs";
import type { Problem } from "../engine/types";
import { site } from "../site";
import { explain, megabytes, percent, text } from "../text";
import type { Job } from "../work/job";
import type { Output } from "../work/output";
import { choose, reconvert, setOcr } from "./actions";
import { Button, Meter } from "./controls";
import { showReport } from "./dialogs";
import { startupStatus } from "./home";

const WORTH_ESTIMATING = 4; // seconds left
/** Other problems lie in the file, and would come again. */
const MAY_PASS = ["download", "crash", "memory", "internal", "unsupported"];

export function Status({ job }: { job: Job }) {
  const state = job.state.value;
  const problem = job.problem.value;
  const output = job.output.value;
  const offersOcr = job.unread.value.length > 0 && (!problem || problem.kind === "needs-ocr");
  return (
    <div class="status">
      {state === "converting" ? (
        <Converting job={job} />
      ) : state === "cancelled" ? (
        <div class="message">
          <p role="status">{text.value.cancelled}</p>
          <Button label={text.value.tryAgain} onClick={() => job.run()} />
        </div>
      ) : offersOcr ? (
        <OcrOffer pages={job.unread.value.length} />
      ) : problem?.kind.includes("password") ? (
        <Password job={job} problem={problem} />
      ) : (
        problem && <Failure job={job} problem={problem} />
      )}
      {output && <Drawing output={output} />}
    </div>
  );
}

function Converting({ job }: { job: Job }) {
  const t = text.value;
  const { step, done, total, secondsLeft = 0 } = job.progress.value;
  const fraction = done / total;
  const status =
    step === "waiting"
      ? (startupStatus() ?? { label: t.states.waiting })
      : step === "downloading"
        ? { label: t.downloading(percent(fraction)), fraction }
        : { label: t.steps[step](done, total), fraction };
  const keeps = step === "recognising" && done > 0;
  return (
    <div class="message">
      <p>
        {status.label}
        {secondsLeft > WORTH_ESTIMATING && <small> · {t.timeLeft(secondsLeft)}</small>}
      </p>
      <Meter {...status} />
      <Button label={keeps ? t.stopAndKeep : t.cancel} onClick={() => job.cancel()} />
    </div>
  );
}

function OcrOffer({ pages }: { pages: number }) {
  const t = text.value;
  const size = useSignal(0);
  useEffect(() => void downloadSize(FOR_OCR, site).then((bytes) => (size.value = bytes)), []);
  const label = t.readWithOcr(size.value ? megabytes(size.value) : "");
  return (
    <div class="message warning">
      <ScanText aria-hidden="true" />
      <p role="status">{t.needsOcr(pages)}</p>
      <Button label={label} look="primary" onClick={() => setOcr(true)} />
    </div>
  );
}

function Password({ job, problem }: { job: Job; problem: Problem }) {
  const t = text.value;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  // Not a form, so that the browser doesn't offer to save the password.
  const open = () => {
    job.password = input.current!.value;
    input.current!.value = "";
    void job.run();
  };
  return (
    <div class="message">
      <LockKeyhole aria-hidden="true" />
      <p role="alert">{explain(problem)}</p>
      <div class="buttons">
        <input
          ref={input}
          type="password"
          aria-label={t.password}
          placeholder={t.password}
          autocomplete="off"
          onKeyDown={({ key }) => key === "Enter" && open()}
        />
        <Button label={t.unlock} look="primary" onClick={open} />
      </div>
    </div>
  );
}

function Failure({ job, problem }: { job: Job; problem: Problem }) {
  const t = text.value;
  return (
    <div class="message warning">
      <CircleAlert aria-hidden="true" />
      <p role="alert">{explain(problem)}</p>
      <div class="buttons">
        {problem.kind === "page-range" ? (
          <Button label={t.convertAllPages} onClick={() => reconvert(job, { pages: "" })} />
        ) : MAY_PASS.includes(problem.kind) ? (
          <Button label={t.tryAgain} onClick={() => reconvert(job)} />
        ) : (
          <Button label={t.chooseAnother} onClick={() => choose("files")} />
        )}
        <Button label={t.report} look="quiet" onClick={() => showReport(job)} />
      </div>
    </div>
  );
}

function Drawing({ output }: { output: Output }) {
  const t = text.value;
  const drawing = output.drawing.value;
  if (drawing === undefined) return null;
  if (typeof drawing === "number")
    return <p class="drawing">{t.drawing(drawing, output.result.pictures)}</p>;
  return (
    <div class="message warning">
      <p role="status">
        {t.notDrawn} {explain(drawing)}
      </p>
      <Button label={t.tryAgain} onClick={() => output.draw()} />
    </div>
  );
}
