import { Languages, Plus, SlidersHorizontal } from "lucide-preact";
import type { Style } from "../engine/types";
import { language, switchLanguage, text } from "../text";
import { chosen } from "../work/files";
import type { Settings } from "../work/job";
import { hasWork, selected, settings } from "../work/queue";
import { choose, fileInput, reconvert, setOcr, take } from "./actions";
import { Button, Menu } from "./controls";

export function Header() {
  const t = text.value;
  const onChosen = () => {
    const input = fileInput.current!;
    if (input.files?.length) take(chosen(input.files));
    input.value = ""; // so that the same file can be chosen again
    input.webkitdirectory = false;
  };
  return (
    <header class="masthead">
      <p class="wordmark">
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>untypeset</span>
      </p>
      <input
        ref={fileInput}
        type="file"
        accept=".pdf,.png,.jpg,.jpeg"
        multiple
        hidden
        onChange={onChosen}
      />
      {hasWork.value && (
        <Button
          icon={Plus}
          label={t.addFiles}
          look="quiet shrinks"
          onClick={() => choose("files")}
        />
      )}
      <label class="button quiet switch" title={t.ocrHint}>
        <input
          id="ocr"
          type="checkbox"
          role="switch"
          checked={settings.value.ocr !== "off"}
          onChange={({ currentTarget }) => setOcr(currentTarget.checked)}
        />
        {t.ocr}
      </label>
      <Menu icon={SlidersHorizontal} label={t.options} look="quiet shrinks">
        {(close) => <Options close={close} />}
      </Menu>
      <span lang={language.value === "en" ? "zh-Hans" : "en"}>
        <Button
          icon={Languages}
          label={t.otherLanguage}
          look="quiet shrinks"
          onClick={switchLanguage}
        />
      </span>
    </header>
  );
}

/** They apply to the file that is shown and, but for the page range, to files added later. */
function Options({ close }: { close: () => void }) {
  const t = text.value;
  const job = selected.value;
  const current = job?.settings.value ?? settings.value;

  const apply = (form: HTMLFormElement) => {
    const fields = new FormData(form);
    const style: Style = {
      tables: fields.get("tables") as Style["tables"],
      page_markers: fields.has("page_markers"),
      toc: fields.has("toc"),
    };
    const ocr = fields.has("ocr_all") ? "all" : settings.value.ocr === "off" ? "off" : "needed";
    const chosen: Settings = { pages: (fields.get("pages") as string).trim(), style, ocr };
    settings.value = { ...chosen, pages: job ? "" : chosen.pages };
    close();
    if (job) void reconvert(job, chosen);
  };
  const tick = (name: string, label: string, checked: boolean) => (
    <label class="tick">
      <input type="checkbox" name={name} defaultChecked={checked} />
      {label}
    </label>
  );
  return (
    <form
      key={JSON.stringify([job?.path, current])}
      class="options"
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget);
      }}
    >
      <label>
        {t.pageRange}
        <input
          name="pages"
          defaultValue={current.pages}
          placeholder={t.pageRangeHint}
          autocomplete="off"
        />
      </label>
      <label>
        {t.tableStyle}
        <select name="tables">
          {Object.entries(t.tableStyles).map(([value, label]) => (
            <option value={value} selected={value === current.style.tables}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {tick("page_markers", t.pageMarkers, current.style.page_markers)}
      {tick("toc", t.includeContents, current.style.toc)}
      {tick("ocr_all", t.ocrAll, current.ocr === "all")}
      <button class="button primary">{t.apply}</button>
    </form>
  );
}
