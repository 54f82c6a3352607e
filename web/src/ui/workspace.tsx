import { Copy, Download, X } from "lucide-preact";
import { text } from "../text";
import * as downloads from "../work/downloads";
import type { Job } from "../work/job";
import { jobs } from "../work/queue";
import { close } from "./actions";
import { Button, Menu } from "./controls";
import { showReport } from "./dialogs";
import { copy, saveWith } from "./feedback";
import { FileList } from "./file-list";
import { needsAttention, Notices } from "./notices";
import { Outline } from "./outline";
import { Panes } from "./panes";
import { Status } from "./status";
import { chosenView, view, views } from "./view";

export function Workspace({ job }: { job: Job }) {
  const t = text.value;
  const output = job.output.value;
  const hasPanes = !!(output ?? job.firstPages.value);
  const isBatch = jobs.value.length > 1;
  return (
    <main class="workspace" data-view={hasPanes ? view.value : "status"}>
      <Toolbar job={job} />
      <div class="side" hidden={!hasPanes && !isBatch}>
        {isBatch && <FileList />}
        {output && <Notices key={output} notices={output.notices} />}
        {output && <Outline key={job} job={job} />}
        {output && <Button label={t.report} look="link report" onClick={() => showReport(job)} />}
      </div>
      <Status key={job} job={job} />
      <Panes job={job} />
    </main>
  );
}

function Toolbar({ job }: { job: Job }) {
  const t = text.value;
  const output = job.output.value;
  const range = output?.request.source.pages;
  const details = [
    output && t.pageCount(output.result.pages.length),
    range && t.onlyPages(range),
    job.edited.value && t.edited,
  ];
  const hasNotices = output?.notices.some(needsAttention);
  return (
    <div class="toolbar">
      <div class="name">
        <Button
          icon={X}
          label={t.closeFile(job.file.name)}
          look="quiet icon"
          onClick={() => close([job])}
        />
        <h1 title={job.file.name}>{job.file.name}</h1>
        <p>{details.filter(Boolean).join(" · ")}</p>
      </div>
      {output && (
        <>
          <div class="views" role="group" aria-label={t.view}>
            {views.value.map((name) => (
              <button
                type="button"
                class={name === "outline" && hasNotices ? "flagged" : ""}
                aria-pressed={view.value === name}
                onClick={() => (chosenView.value = name)}
              >
                {name === "outline" && jobs.value.length > 1 ? t.files : t.views[name]}
              </button>
            ))}
          </div>
          <div class="buttons">
            <Button
              icon={Copy}
              label={t.copy}
              look="shrinks"
              onClick={() => copy(job.text.value, t.copied)}
            />
            <Menu icon={Download} label={t.download} look="primary shrinks">
              {(closeMenu) => <Downloads job={job} close={closeMenu} />}
            </Menu>
          </div>
        </>
      )}
    </div>
  );
}

function Downloads({ job, close }: { job: Job; close: () => void }) {
  const item = (name: keyof typeof text.value.downloads, save: (job: Job) => unknown) => {
    const [label, hint] = text.value.downloads[name];
    const onClick = () => {
      close();
      saveWith(() => save(job));
    };
    return (
      <button type="button" class="item" data-download={name} onClick={onClick}>
        {label}
        <small>{hint}</small>
      </button>
    );
  };
  return (
    <>
      {item("markdown", downloads.saveMarkdown)}
      {!!job.output.value?.result.pictures && item("pictures", downloads.saveWithPictures)}
      {item("chapters", downloads.saveChapters)}
      {item("json", downloads.saveJson)}
      {job.outline.value.length > 0 && (
        <>
          <hr />
          {item("outline", () => downloads.saveOutline(job, "markdown"))}
          {item("outlineJson", () => downloads.saveOutline(job, "json"))}
          {item("bookmarks", downloads.saveBookmarked)}
        </>
      )}
    </>
  );
}
