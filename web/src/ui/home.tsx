import { ArrowRight, Check, Columns2, ShieldCheck, WifiOff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { start, startup } from "../engine/pool";
import {
  applyUpdate,
  countOptional,
  fetchOptional,
  offline,
  optional,
  update,
} from "../offline/offline";
import { version } from "../site";
import { explain, megabytes, percent, text } from "../text";
import { choose, sample, take } from "./actions";
import { Button, Meter } from "./controls";
import { attempt, say } from "./feedback";

export function Home() {
  const t = text.value;
  const facts = [
    [ShieldCheck, t.facts.private],
    [Columns2, t.facts.check],
    [WifiOff, t.facts.offline],
  ] as const;
  return (
    <>
      <main class="home">
        <div class="pitch">
          <h1>
            {t.headline[0]} <em>{t.headline[1]}</em>
          </h1>
          <p>{t.lede}</p>
        </div>
        <div class="drop-zone">
          <Specimen />
          <p class="invitation">{t.dropHere}</p>
          <div class="buttons">
            <Button label={t.chooseFiles} look="primary large" onClick={() => choose("files")} />
            <Button label={t.trySample} look="large" onClick={() => take(sample())} />
          </div>
          <Button label={t.chooseFolder} look="link" onClick={() => choose("folder")} />
          <Startup />
        </div>
        <ul class="facts">
          {facts.map(([Icon, [title, detail]]) => (
            <li>
              <h2>
                <Icon aria-hidden="true" />
                {title}
              </h2>
              <p>{detail}</p>
            </li>
          ))}
        </ul>
      </main>
      <Footer />
    </>
  );
}

/** A picture of the job: a typeset page, and its Markdown. */
function Specimen() {
  const { heading, before, bold, after } = text.value.specimen;
  return (
    <div class="specimen" aria-hidden="true">
      <div class="typeset">
        <b>{heading}</b>
        <i />
        <i />
        <u />
      </div>
      <ArrowRight />
      <pre>
        <s>#</s> <b>{heading}</b>
        {`\n\n${before}\n`}
        <s>**</s>
        {bold}
        <s>**</s> {`${after}\n\n`}
        <s>|</s> A4 <s>|</s> 210 <s>|</s> 297 <s>{"|\n|"}</s> A5 <s>|</s> 148 <s>|</s> 210 <s>|</s>
      </pre>
    </div>
  );
}

/** How far the converter has loaded, in words and, while that lasts, as a fraction. */
export function startupStatus(): { label: string; fraction?: number } | undefined {
  const state = startup.value;
  if (state.step === "starting") return { label: text.value.startingConverter };
  if (state.step !== "downloading") return undefined;
  const { fraction } = state;
  return { label: text.value.downloadingConverter(percent(fraction)), fraction };
}

function Startup() {
  const t = text.value;
  const state = startup.value;
  const loading = startupStatus();
  if (state.step === "failed")
    return (
      <div class="startup failed" role="alert">
        {explain(state.problem)}
        <Button label={t.tryAgain} look="link" onClick={() => start().catch(() => {})} />
      </div>
    );
  return (
    <div class="startup">
      {loading ? <Meter {...loading} /> : <Check aria-hidden="true" />}
      {loading?.label ?? t.ready}
    </div>
  );
}

function Footer() {
  const t = text.value;
  const { size, fraction } = optional.value;
  useEffect(() => void countOptional(), []);
  const reload = async () => (await applyUpdate()) || say(t.otherTabBusy);
  return (
    <footer class="colophon">
      <p id="offline" data-offline={offline.value} role="status">
        {t.offline[offline.value]}
      </p>
      {offline.value === "ready" &&
        (fraction !== undefined ? (
          <p>{t.downloading(percent(fraction))}</p>
        ) : size ? (
          <Button
            label={t.keepOptional(megabytes(size))}
            look="link"
            onClick={() => attempt(fetchOptional())}
          />
        ) : (
          <p>{t.keptOptional}</p>
        ))}
      {update.value && (
        <p>
          {t.newVersion} <Button label={t.reload} look="link" onClick={reload} />
        </p>
      )}
      <p class="about">
        {version} · <a href="licences.txt">{t.licences}</a>
      </p>
    </footer>
  );
}
